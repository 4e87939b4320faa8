# shellcheck shell=bash
# Bash completion. Flags come from each program's --help, and choices from its complaint about one.

_life_fast_choices() {
    "$1" "$2" '?' 2>&1 </dev/null | sed -n "s/.* must be \(.*\), not '?'/\1/p" | sed 's/,//g; s/ or / /'
}

_life_fast() {
    local program=$1 word=$2 before=$3 words=''
    [[ $word == = ]] && word=''
    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
    case $before in
    --format | --input-format | --edges | --engine | --kernel | --workload | --shape)
        words=$(_life_fast_choices "$program" "$before")
        ;;
    *)
        if [[ $word == -* ]]; then
            words=$("$program" --help | grep -oE -- '^ +(-., )?--[a-z-]+' | grep -oE -- '--[a-z-]+')
        elif [[ ${program##*/} == goban && $COMP_CWORD == 1 ]]; then
            words=$("$program" --help | sed -n 's/^  \([a-z]*\) [A-Z].*/\1/p')
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _life_fast life-fast goban lifebench life-serve life-mpi
