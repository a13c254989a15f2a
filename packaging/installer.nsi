; The Windows installer. Run it through installer.py, which gives FOLDER, INSTALLER and VERSION.
; It writes only to the user's own folders and registry, so it needs no administrator.

!ifdef NSIS_WIN32_MAKENSIS
  Unicode true  ; NSIS for Windows comes with 32-bit launchers alone.
!else
  Target amd64-unicode  ; Wine may lack its 32-bit half.
!endif
!include MUI2.nsh
!include FileFunc.nsh

!define NAME "Terrain Editor"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define TYPE "TerrainEditor.Board"
!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\TerrainEditor"

Name "${NAME}"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
BrandingText "${NAME} ${VERSION}"

!define MUI_ICON "${FOLDER}\terrain-editor.ico"
!define MUI_UNICON "${FOLDER}\terrain-editor.ico"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for you alone, and puts it in the Start menu.$\n$\nIt is free software. Its licence, and those of the libraries in it, are installed with it."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "${NAME} will be removed. Your boards, collection, armies and settings will stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be written to.
!macro WaitUntilClosed FILE
  ${Do}
    ${IfNot} ${FileExists} "${FILE}"
      ${Break}
    ${EndIf}
    ClearErrors
    FileOpen $0 "${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Close ${NAME} first." /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
!macroend

; By name, so that whatever the user has saved in the folder stays.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${PROGRAM}"
  !insertmacro WaitUntilClosed "$INSTDIR\terrain-editor.exe"
  RMDir /r "$INSTDIR\_internal"
  RMDir /r "$INSTDIR\licences"
  Delete "${PROGRAM}"
  Delete "$INSTDIR\terrain-editor.exe"
  Delete "$INSTDIR\terrain-editor.ico"
  Delete "$INSTDIR\terrain-editor.png"
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\uninstall.exe"
!macroend

; These belong to other programs too, so the editor only joins their "Open with" lists.
!macro ForSharedTypes COMMAND ARGUMENTS
  ${COMMAND} HKCU "${CLASSES}\.json\OpenWithProgids" ${ARGUMENTS}
  ${COMMAND} HKCU "${CLASSES}\.dd2vtt\OpenWithProgids" ${ARGUMENTS}
  ${COMMAND} HKCU "${CLASSES}\.df2vtt\OpenWithProgids" ${ARGUMENTS}
  ${COMMAND} HKCU "${CLASSES}\.uvtt\OpenWithProgids" ${ARGUMENTS}
!macroend

Section
  !insertmacro RemoveProgram  ; An older version's libraries must not mix with these.
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${CLASSES}\.terrain" "" "${TYPE}"
  WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "${NAME} file"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" "$INSTDIR\terrain-editor.ico"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro ForSharedTypes WriteRegStr '"${TYPE}" ""'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${ENTRY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\terrain-editor.ico"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
  ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${ENTRY}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  DeleteRegKey HKCU "${ENTRY}"
  DeleteRegKey HKCU "${CLASSES}\${TYPE}"
  DeleteRegKey HKCU "${CLASSES}\.terrain"
  !insertmacro ForSharedTypes DeleteRegValue '"${TYPE}"'
  ${RefreshShellIcons}
SectionEnd
