// A stand-in for libGL.so that passes everything on to Mesa, except for the fault that the environment asks for.
//
//   FAULTY_GL_STRICT      A precision for a sampler does not compile outside `#ifdef GL_ES`.
//   FAULTY_GL_REFUSE=TEXT A shader that holds TEXT does not compile.
//   FAULTY_GL_ERROR=WHEN  GL_INVALID_VALUE follows each `multisample` buffer, or each `blit`.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef void (*Function)();

static Function real(const char *name) {
  static Function (*look_up)(const char *);
  if (!look_up) look_up = dlsym(RTLD_NEXT, "glXGetProcAddress");
  return look_up(name);
}

static bool qualifies_a_sampler(const char *source) {
  char *lines = strdup(source), *rest = lines;
  bool is_for_es = false, is_found = false;
  for (char *line; (line = strsep(&rest, "\n"));) {
    if (line[0] == '#') is_for_es = strcmp(line, "#ifdef GL_ES") == 0;
    bool has_precision = strstr(line, "highp ") || strstr(line, "mediump ") || strstr(line, "lowp ");
    is_found |= !is_for_es && has_precision && (strstr(line, "sampler2D") || strstr(line, "sampler3D"));
  }
  free(lines);
  return is_found;
}

// Adit and miniquad both pass a shader as one string.
static void set_source(unsigned shader, int count, const char **strings, const int *lengths) {
  char *source = lengths ? strndup(strings[0], lengths[0]) : strdup(strings[0]);
  const char *refused = getenv("FAULTY_GL_REFUSE");
  bool fails = (refused && strstr(source, refused)) || (getenv("FAULTY_GL_STRICT") && qualifies_a_sampler(source));
  const char *passed_on = fails ? "#error the imitated driver says no\n" : source;
  ((void (*)(unsigned, int, const char **, const int *))real("glShaderSource"))(shader, 1, &passed_on, NULL);
  free(source);
}

static void raise_error_after(const char *call) {
  const char *when = getenv("FAULTY_GL_ERROR");
  if (when && strcmp(when, call) == 0) ((void (*)(float))real("glLineWidth"))(-1);
}

static void make_buffer(unsigned target, int samples, unsigned format, int width, int height) {
  ((__typeof__(&make_buffer))real("glRenderbufferStorageMultisample"))(target, samples, format, width, height);
  if (samples > 0) raise_error_after("multisample");
}

static void blit(int x0, int y0, int x1, int y1, int x2, int y2, int x3, int y3, unsigned mask, unsigned filter) {
  ((__typeof__(&blit))real("glBlitFramebuffer"))(x0, y0, x1, y1, x2, y2, x3, y3, mask, filter);
  raise_error_after("blit");
}

Function glXGetProcAddress(const char *name) {
  if (strcmp(name, "glShaderSource") == 0) return (Function)set_source;
  if (strcmp(name, "glRenderbufferStorageMultisample") == 0) return (Function)make_buffer;
  if (strcmp(name, "glBlitFramebuffer") == 0) return (Function)blit;
  return real(name);
}

Function glXGetProcAddressARB(const char *name) __attribute__((alias("glXGetProcAddress")));
