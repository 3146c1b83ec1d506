// bcryptprimitives.dll, from which Rust takes random bytes, for versions of Wine that lack it.
#include <windows.h>

BOOLEAN WINAPI SystemFunction036(void *bytes, ULONG count);

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) {
  return SystemFunction036(bytes, count);
}
