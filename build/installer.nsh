; An update runs the old uninstaller too, and must leave Claude Code connected.
!macro customUnInstall
  ${ifNot} ${isUpdated}
    System::Call 'kernel32::SetEnvironmentVariable(t "ELECTRON_RUN_AS_NODE", t "1")'
    nsExec::Exec '"$INSTDIR\${APP_EXECUTABLE_FILENAME}" "$INSTDIR\resources\app.asar\dist\cay.cjs" disconnect'
    Pop $0

    nsExec::Exec '"$SYSDIR\findstr.exe" /c:"Written by the Cay app" "$PROFILE\.local\bin\cay.cmd"'
    Pop $0
    ${if} $0 == 0
      Delete "$PROFILE\.local\bin\cay.cmd"
    ${endIf}
  ${endIf}
!macroend
