//! A headless voxel sandbox on hecs: commands, undo, saving, bodies, water and airflow.
