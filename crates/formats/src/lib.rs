//! Reads and writes .vox, .schem, heightmaps, DXF, surveys, OBJ and glTF for Adit.
