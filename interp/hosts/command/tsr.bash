# shellcheck shell=bash
# Completion of tsr's options for bash. Where it offers nothing, bash completes a file name.

_tsr() {
    local word=$2 previous=$3 choices
    COMPREPLY=()
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    case $previous in
    --to) choices="csv tsv json npy" ;;
    -e | --rtol | --atol | --threads)
        compopt +o default 2>/dev/null
        return 0
        ;;
    *)
        [[ $word == -* ]] || return 0
        choices="-e -i -h --to --stats --diff --rtol --atol --sort --learn --threads --no-compile --help --version --raw
            --format --encoding --sep --header --no-header --skip --na --decimal --thousands --text
            --numbers --dates --columns --nrows --comments --keep-empty --no-keep-empty --strip
            --no-strip --single-quotes --no-single-quotes --no-guard
            --mark --install-kernel --test --profile --to-sep --to-no-header --to-na --to-no-guard"
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _tsr tsr
