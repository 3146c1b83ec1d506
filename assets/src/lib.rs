//! Textures, shaders and the demo scene of Adit.
