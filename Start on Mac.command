#!/bin/sh
# Double-click this file on a Mac. It installs what Croupier needs, and opens it in your browser.
cd "$(dirname "$0")" || exit
PATH="$PATH:$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin"

fail() {
  printf '\n%s\nPress Return to close this window.\n' "$1"
  read -r _
  exit 1
}

has_python() {
  # Without Apple's developer tools, /usr/bin/python3 only offers to install them.
  [ "$(command -v python3)" != /usr/bin/python3 ] || xcode-select -p || return
  python3 -c ""
}

has_uv() {
  command -v uv || [ -x .tools/bin/uv ] || { has_python && scripts/uv --version; }
}

[ -f pyproject.toml ] || fail "This file must stay in Croupier's folder. Move it back, and double-click it there."
echo "Starting Croupier. The first time, this needs the internet and can take a few minutes."

if ! has_uv >/dev/null 2>&1; then
  echo
  echo "Croupier needs uv, a free program that fetches Python and the other parts."
  echo "Its official installer, https://astral.sh/uv/install.sh, would put it in this folder."
  printf "Run that installer? Type y for yes or n for no, and press Return: "
  read -r answer
  case $answer in
    [yY]*) curl -LsSf https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL="$PWD/.tools/bin" sh ;;
    *) fail "Nothing was installed. Double-click this file again if you change your mind." ;;
  esac
  [ -x .tools/bin/uv ] || fail "uv could not be installed. Check that this computer is on the internet, and try again."
fi

scripts/install || fail "Croupier could not be installed. Check that this computer is on the internet and has free space, and try again."
.venv/bin/python -m croupier.cli.launch || fail "Croupier has stopped. The lines above say why."
