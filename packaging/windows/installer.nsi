; The installer, for one user and with no administrator. package.sh defines VERSION, STAGE, ICON, OUTPUT and
; REMOVALS. Silently: setup.exe /S [/PATH] [/D=FOLDER].
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh
!include WinMessages.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tuff"
!define CLASSES "Software\Classes"

Name "Tuff"
BrandingText "Tuff ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Tuff"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "$INSTDIR\bin\tuff.exe"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that runs cannot be opened for writing. Going on would leave half an installation.
!macro WaitUntilClosed folder program
    ${DoWhile} ${FileExists} "${folder}\bin\${program}"
        ClearErrors
        FileOpen $0 "${folder}\bin\${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Tuff is running. Save your work, close it, and choose Retry." \
            /SD IDCANCEL IDRETRY +2
        Abort "Tuff is running."
    ${Loop}
!macroend

!macro DescribeType type title
    WriteRegStr HKCU "${CLASSES}\${type}" "" "${title}"
    WriteRegStr HKCU "${CLASSES}\${type}\DefaultIcon" "" '"$INSTDIR\bin\tuff.exe",0'
    WriteRegStr HKCU "${CLASSES}\${type}\shell\open\command" "" '"$INSTDIR\bin\tuff.exe" -- "%1"'
!macroend

; Other programs' files keep their owner, and get Tuff under "Open with".
!macro ForOtherTypes action
    !insertmacro ${action} .vox
    !insertmacro ${action} .qb
    !insertmacro ${action} .qbt
    !insertmacro ${action} .qbcl
    !insertmacro ${action} .gox
    !insertmacro ${action} .kv6
    !insertmacro ${action} .vxm
    !insertmacro ${action} .vxr
    !insertmacro ${action} .vengi
    !insertmacro ${action} .schem
    !insertmacro ${action} .litematic
!macroend
!macro Offer extension
    WriteRegStr HKCU "${CLASSES}\${extension}\OpenWithProgids" Tuff.Model ""
!macroend
!macro Withdraw extension
    DeleteRegValue HKCU "${CLASSES}\${extension}\OpenWithProgids" Tuff.Model
    DeleteRegKey /ifempty HKCU "${CLASSES}\${extension}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${extension}"
!macroend

!macro TellExplorer
    System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

Section "Tuff, and its Start menu entry"
    SectionIn RO
    ; An earlier version takes its own files away.
    ReadRegStr $1 HKCU "${ENTRY}" InstallLocation
    ${If} $1 != ""
    ${AndIf} ${FileExists} "$1\uninstall.exe"
        !insertmacro WaitUntilClosed $1 tuff.exe
        !insertmacro WaitUntilClosed $1 tuff-cli.exe
        ExecWait '"$1\uninstall.exe" /S _?=$1'
        Delete "$1\uninstall.exe"
        RMDir "$1"
    ${EndIf}

    SetOutPath "$INSTDIR"
    File /r "${STAGE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    ; The editor's first file dialog opens in the shortcut's working folder.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\Tuff.lnk" "$INSTDIR\bin\tuff.exe"

    WriteRegStr HKCU "${ENTRY}" DisplayName "Tuff"
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\bin\tuff.exe"
    WriteRegStr HKCU "${ENTRY}" Publisher "The Tuff authors"
    WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section "Open voxel files with Tuff"
    !insertmacro DescribeType Tuff.Document "Tuff document"
    !insertmacro DescribeType Tuff.Model "Voxel model"
    WriteRegStr HKCU "${CLASSES}\.tuff" "" Tuff.Document
    !insertmacro ForOtherTypes Offer
SectionEnd

Section /o "Put tuff-cli on the path" OnPath
    nsExec::Exec '"$INSTDIR\bin\tuff-path.exe" add'
    Pop $0
    ${If} $0 == 0
        WriteRegDWORD HKCU "${ENTRY}" OnPath 1
    ${Else}
        MessageBox MB_ICONEXCLAMATION "The path could not be changed. Add $INSTDIR\bin to it yourself." /SD IDOK
    ${EndIf}
SectionEnd

Section
    !insertmacro TellExplorer
SectionEnd

Function .onInit
    ReadRegDWORD $1 HKCU "${ENTRY}" OnPath
    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 /PATH $2
    ${IfNot} ${Errors}
    ${OrIf} $1 == 1
        !insertmacro SelectSection ${OnPath}
    ${EndIf}
FunctionEnd

; It deletes only the files that it brought. Settings and unsaved work are the user's.
Section Uninstall
    !insertmacro WaitUntilClosed $INSTDIR tuff.exe
    !insertmacro WaitUntilClosed $INSTDIR tuff-cli.exe
    nsExec::Exec '"$INSTDIR\bin\tuff-path.exe" remove'
    Pop $0
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Tuff.lnk"

    DeleteRegKey HKCU "${ENTRY}"
    DeleteRegKey HKCU "${CLASSES}\Tuff.Document"
    DeleteRegKey HKCU "${CLASSES}\Tuff.Model"
    ReadRegStr $0 HKCU "${CLASSES}\.tuff" ""
    ${If} $0 == Tuff.Document
        DeleteRegKey HKCU "${CLASSES}\.tuff"
    ${EndIf}
    !insertmacro ForOtherTypes Withdraw
    !insertmacro TellExplorer
SectionEnd
