; clubledger.exe: the icon. It installs nothing, and only starts Python with no console.
!include common.nsh
!include FileFunc.nsh
Icon "${ICON}"
SilentInstall silent

Section
    ${GetParameters} $0
    ClearErrors
    Exec '"$EXEDIR\python\pythonw.exe" "$EXEDIR\python\start.py" $0'
    IfErrors 0 +2
    MessageBox MB_ICONSTOP "clubledger cannot find its other files.$\n$\nIf it is still inside a zip file, right-click \
        the zip, choose Extract All, and start it from the new folder. Otherwise install it again."
SectionEnd
