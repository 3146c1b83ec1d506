// Drops the file named on the command line on Adit's window, as Explorer does.
#include <windows.h>
#include <shlobj.h>

int wmain(int count, wchar_t **arguments) {
  HWND window = FindWindowW(NULL, L"Adit");
  if (count != 2 || !window) return 1;
  // The names follow the header, and an empty one ends them.
  DROPFILES *drop = GlobalAlloc(GPTR, sizeof *drop + (wcslen(arguments[1]) + 2) * sizeof(wchar_t));
  drop->pFiles = sizeof *drop;
  drop->fWide = TRUE;
  wcscpy((wchar_t *)(drop + 1), arguments[1]);
  return !PostMessageW(window, WM_DROPFILES, (WPARAM)drop, 0);
}
