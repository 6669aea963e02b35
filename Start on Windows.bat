@echo off
rem Double-click this file on Windows. It installs what Croupier needs, and opens it in your browser.
rem The folder's name may hold any character, so paths are relative, or quoted and outside parentheses.
setlocal DisableDelayedExpansion
title Croupier
rem Unlike cd, pushd also works on a network share.
pushd "%~dp0"
if not exist pyproject.toml goto not_extracted
echo Starting Croupier. The first time, this needs the internet and can take a few minutes.

set "uv=uv"
call uv --version >nul 2>&1
if "%errorlevel%"=="0" goto install
set "uv=.tools\bin\uv.exe"
if not exist %uv% call py -3 -m pip install --quiet --upgrade --target .tools uv >nul 2>&1
if not exist %uv% call python -m pip install --quiet --upgrade --target .tools uv >nul 2>&1
if exist %uv% goto install

echo.
echo Croupier needs uv, a free program that fetches Python and the other parts.
echo Its official installer, https://astral.sh/uv/install.ps1, would put it in this folder.
set "answer=n"
set /p "answer=Run that installer? Type y for yes or n for no, and press Enter: "
if /i not "%answer:~0,1%"=="y" goto declined
set "UV_UNMANAGED_INSTALL=%CD%\.tools\bin"
call powershell -NoProfile -ExecutionPolicy ByPass -Command "irm https://astral.sh/uv/install.ps1 | iex"
if not exist %uv% goto no_uv

:install
rem OneDrive's folders refuse hard links, so files are copied.
rem Older Pythons misread an editable install's path if it has accents, so PYTHONPATH points at the source instead.
set "sync=sync --quiet --frozen --no-dev --inexact --no-editable --no-compile-bytecode --link-mode copy"
set "PYTHONPATH=%CD%\src"
call %uv% %sync% --extra lab --no-build-package numba --no-build-package llvmlite 2>nul
rem Numba has no wheel for some systems. Any other failure happens again here, and is shown.
if not "%errorlevel%"=="0" call %uv% %sync% --extra lab-without-numba
if not "%errorlevel%"=="0" goto not_installed

.venv\Scripts\python.exe -m croupier.cli.launch
if "%errorlevel%"=="0" exit /b 0
set "problem=Croupier has stopped. The lines above say why."
goto fail

:not_extracted
set "problem=This file needs the rest of Croupier's folder. Right-click the ZIP, choose Extract All, and double-click this file in the new folder."
goto fail

:declined
set "problem=Nothing was installed. Double-click this file again if you change your mind."
goto fail

:no_uv
set "problem=uv could not be installed. Check that this computer is on the internet, and try again."
goto fail

:not_installed
set "problem=Croupier could not be installed. Check that this computer is on the internet and has free space, and try again."

:fail
echo.
echo %problem%
pause
exit /b 1
