# shellcheck shell=bash
# Where tuff-cli offers nothing, Bash offers files.
_tuff_cli() {
    mapfile -t COMPREPLY < <("${1/#\~/$HOME}" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _tuff_cli tuff-cli
