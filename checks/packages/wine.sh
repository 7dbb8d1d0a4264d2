# shellcheck shell=bash
# Running Windows programs. Source this after scripts/lib.sh.

# start_wine PREFIX: makes `wine PROGRAM.exe` work in this shell, in a new prefix, until stop_wine.
start_wine() {
  command -v wine >/dev/null || need_apt wine wine64
  need_command x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
  # Without the overrides it would download Mono and Gecko. The locale decodes file names.
  export WINEPREFIX=$1 WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8
  mkdir "$WINEPREFIX"
  # Started by the first program, Wine's services would hold that program's pipes open.
  { wineserver --persistent && wine wineboot --init; } </dev/null >"$WINEPREFIX/boot.log" 2>&1 ||
    die "cannot start Wine: $(cat "$WINEPREFIX/boot.log")"
  local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  [ -e "$library" ] ||
    x86_64-w64-mingw32-gcc -shared -o "$library" "$ROOT/checks/packages/process_prng.c"
}

stop_wine() { wineserver --kill && wineserver --wait; }
