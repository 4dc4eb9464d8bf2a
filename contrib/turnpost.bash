# shellcheck shell=bash
# Completion for bash, and for zsh after `autoload -U bashcompinit && bashcompinit`.
# Commands and options are read from --help, so that they are never out of date.

_turnpost() {
    local word=${COMP_WORDS[COMP_CWORD]} command=("${COMP_WORDS[0]}" "${COMP_WORDS[1]}") choices=''
    if [ "$COMP_CWORD" = 1 ]; then
        choices="--help --version $("${command[0]}" --help | sed -n 's/^  \([a-z-]*\) .*/\1/p')"
    elif [ "${command[1]}" = member ] && [ "$COMP_CWORD" = 2 ]; then
        choices='add import export'
    elif [[ $word == -* ]]; then
        [ "${command[1]}" != member ] || command+=("${COMP_WORDS[2]}")
        choices=$("${command[@]}" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]*' | sort -u)
    fi
    # With nothing to offer, the shell completes file names.
    COMPREPLY=()
    local choice
    for choice in $(compgen -W "$choices" -- "$word"); do
        COMPREPLY+=("$choice")
    done
}

complete -o default -F _turnpost turnpost
