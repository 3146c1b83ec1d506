//! Making Mesa behave as the OpenGL drivers on players' machines do, and as broken ones.

use std::path::Path;
use std::process::Command;

use crate::binary::Site;
use crate::xvfb::Xvfb;

/// How the driver behaves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Driver {
    /// As it is.
    Mesa,
    /// It gives OpenGL 3.1 and GLSL 1.40 and no more, as drivers on Windows do when miniquad asks for that.
    Exact,
    /// It refuses a precision for a sampler in desktop GLSL, as AMD's compiler does.
    Strict,
    /// There is only OpenGL ES.
    Es,
    /// It refuses the shaders that hold this text.
    Refusing(&'static str),
    /// It reports an error after each `multisample` buffer, or each `blit`.
    Erring(&'static str),
}

impl Driver {
    /// An X server that suits it. `None` means that the test is skipped.
    pub fn server(self) -> Option<Xvfb> {
        // Without GLX, miniquad falls back on EGL.
        Xvfb::start_with(if self == Self::Es { &["-extension", "GLX"] } else { &[] })
    }

    /// Makes `command` run on this driver.
    pub fn apply(self, site: &Site, command: &mut Command) {
        let (fault, value) = match self {
            Self::Mesa => return,
            Self::Exact => {
                command.envs([("MESA_GL_VERSION_OVERRIDE", "3.1"), ("MESA_GLSL_VERSION_OVERRIDE", "140")]);
                return;
            }
            Self::Es => {
                // Were desktop OpenGL used after all, it would be too old.
                command.env("MESA_GL_VERSION_OVERRIDE", "2.1");
                return;
            }
            Self::Strict => ("FAULTY_GL_STRICT", ""),
            Self::Refusing(text) => ("FAULTY_GL_REFUSE", text),
            Self::Erring(call) => ("FAULTY_GL_ERROR", call),
        };
        // miniquad tries this name before libGL.so.1.
        let library = site.file("libGL.so");
        if !library.exists() {
            let mut compile = Command::new("cc");
            compile
                .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("drivers/faulty_gl.c"))
                .arg("-o")
                .arg(library);
            compile.args(["-shared", "-fPIC", "-Wl,--no-as-needed", "-l:libGL.so.1", "-ldl"]);
            assert!(compile.status().expect("there is a C compiler").success());
        }
        command.env("LD_LIBRARY_PATH", site.file("")).env(fault, value);
    }
}
