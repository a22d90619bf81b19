; For one user, so it needs no administrator. It writes and deletes only the program's own files.
!include common.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\clubledger"
SetCompressor /SOLID lzma
InstallDir "$LOCALAPPDATA\Programs\clubledger"
InstallDirRegKey HKCU "${KEY}" InstallLocation
BrandingText "clubledger ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs clubledger, a rating ledger for chess clubs, and puts it in the Start \
    menu.$\n$\nIf you have it already, it is brought up to date. Your club's ledger is not touched."
!define MUI_FINISHPAGE_RUN "$INSTDIR\clubledger.exe"
!define MUI_FINISHPAGE_RUN_TEXT "Open clubledger in my browser now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your club's ledger and its backups stay where they are."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "$INSTDIR\python\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\python\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONINFORMATION "clubledger is still running.$\n$\nOpen it from \
            the Start menu and press Quit. Then press Retry here." /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

Section
    !insertmacro WaitUntilClosed pythonw.exe
    !insertmacro WaitUntilClosed python.exe
    ; Only the old version knows which files were its own.
    ${If} ${FileExists} "$INSTDIR\uninstall.exe"
        DetailPrint "Removing the old version"
        ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
    ${EndIf}
    SetOutPath "$INSTDIR"
    File /r "${FOLDER}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\clubledger.lnk" "$INSTDIR\clubledger.exe"
    WriteRegStr HKCU "${KEY}" DisplayName "clubledger"
    WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${KEY}" DisplayIcon "$INSTDIR\clubledger.exe"
    WriteRegStr HKCU "${KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${KEY}" NoModify 1
    WriteRegDWORD HKCU "${KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed pythonw.exe
    !insertmacro WaitUntilClosed python.exe
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\clubledger.lnk"
    DeleteRegKey HKCU "${KEY}"
SectionEnd
