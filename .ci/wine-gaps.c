// The two parts of Windows 10 that Handcap's libraries need and Wine 8 lacks.
// .ci/windows builds this into Wine's own folder, so the programs under test need no change.
#include <windows.h>
#include <ntsecapi.h>

// bcryptprimitives.dll, for pydantic.
__declspec(dllexport) BOOL ProcessPrng(void *buffer, SIZE_T size) {
  return RtlGenRandom(buffer, size);
}

// The UISettings object, which Qt asks for the accent colour as it starts.
// An object is a pointer to a table of methods, of which the first six are IInspectable's.
static HRESULT query(void *self, void *id, void **out) { *out = self; return S_OK; }
static ULONG count(void *self) { return 1; }
static HRESULT colour(void *self, int kind, BYTE argb[4]) {
  memcpy(argb, "\xff\x00\x78\xd4", 4);
  return S_OK;
}
static void *settings_methods[] = {query, count, count, NULL, NULL, NULL, colour};
static void *settings = settings_methods;

static HRESULT activate(void *self, void **out) { *out = &settings; return S_OK; }
static void *factory_methods[] = {query, count, count, NULL, NULL, NULL, activate};
static void *factory = factory_methods;

__declspec(dllexport) HRESULT DllGetActivationFactory(void *name, void **out) {
  *out = &factory;
  return S_OK;
}
