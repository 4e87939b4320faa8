# shellcheck shell=bash
# Bash completion. Each program lists its flags and commands, one a line with its choices.

_life_fast() {
    local program=$1 word=$2 before=$3 name choices words=''
    [[ $word == = ]] && word=''
    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
    while read -r name choices; do
        [[ $name == "$before" && $choices ]] && words=$choices && break
        [[ $word == -* || ($name != -* && $COMP_CWORD == 1) ]] && words+=" $name"
    done < <(LIFE_FAST_HELP=words "$program" --help)
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _life_fast life-fast life-census goban lifebench life-serve life-mpi
