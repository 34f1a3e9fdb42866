@echo off
rem Starts Tenfoot on Windows, with no need of Python or make. Arguments go to the tenfoot command.
rem The first start downloads what it needs, and later ones need no internet.
setlocal
set "here=%~dp0"
set "python=%here%.uv\venv\Scripts\python.exe"
if not defined UV_PYTHON set "UV_PYTHON=3.13"

rem Windows runs a file from inside a zip by unpacking that file alone.
if not exist "%here%pyproject.toml" goto zipped

set "PATH=%PATH%;%here%.uv"
call uv --version >nul 2>nul
if not errorlevel 1 goto make_venv
echo Fetching uv, which fetches Python. This happens only once.
set "UV_UNMANAGED_INSTALL=%here%.uv"
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/0.14.0/install.ps1 | iex"
if errorlevel 1 goto failed

:make_venv
if exist "%python%" goto install
echo Setting Tenfoot up. This takes a minute, and happens only once.
call uv venv --quiet --clear "%here%.uv\venv"
if errorlevel 1 goto failed

:install
rem Libraries that are already right need no internet. Tenfoot itself would, so it is installed only if it is not found.
call uv pip install --quiet --directory "%here%." --python "%python%" -c constraints.txt -r pyproject.toml
if errorlevel 1 goto failed
"%python%" -I -c "import tenfoot" 2>nul
if not errorlevel 1 goto run
call uv pip install --quiet --directory "%here%." --python "%python%" -c constraints.txt -e .
if errorlevel 1 goto failed

:run
"%python%" -m tenfoot %*
if not errorlevel 1 exit /b 0
goto wait

:zipped
echo Unpack Tenfoot first: right-click the zip, choose Extract All, and start it from the new folder.
goto wait

:failed
echo Tenfoot could not be set up. The first start needs the internet, so check that and start it again.

:wait
rem After a double-click, the window would close before the message could be read.
if "%~1"=="" pause
exit /b 1
