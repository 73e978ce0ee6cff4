// Rust's standard library needs this function, which Wine 8 does not have.

#include <windows.h>

BOOLEAN WINAPI SystemFunction036(void *buffer, ULONG length);

__declspec(dllexport) BOOL WINAPI ProcessPrng(void *buffer, SIZE_T length) {
    return SystemFunction036(buffer, (ULONG)length);
}
