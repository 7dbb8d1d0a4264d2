/* Rust's standard library imports ProcessPrng from bcryptprimitives.dll, which Windows has and
 * Wine 8 lacks. This stands in for it, in the tests' Wine prefix only. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T len) {
  return len <= MAXDWORD && RtlGenRandom(bytes, (ULONG)len);
}
