# Bash completion for judge. Commands and flags come from its own --help, so they cannot drift.

_judge_problem_ids() {
    local folder=$PWD problem
    while [[ -n $folder && ! -d $folder/problems ]]; do folder=${folder%/*}; done
    for problem in "$folder"/problems/*/; do
        problem=${problem%/}
        [[ -d $problem ]] && printf '%s\n' "${problem##*/}"
    done
}

_judge_candidates() {
    local judge=${COMP_WORDS[0]/#\~/$HOME} command=${COMP_WORDS[1]} current=$1 previous=$2
    if ((COMP_CWORD == 1)); then
        "$judge" --help | sed -n '/^Subcommands:/I,/^Example/s/^  \([a-z][a-z]*\)  .*/\1/p'
        printf '%s\n' --help --version
    elif [[ $current == -* ]]; then
        "$judge" "$command" --help 2>/dev/null | grep -oE '^ +(-[a-zA-Z], *)?--[a-z-]+' | grep -oE -- '--.*'
    elif [[ $previous == --compare ]]; then
        printf '%s\n' tokens lines exact
    elif [[ $previous == --protocol ]]; then
        printf '%s\n' testlib kattis
    elif [[ $previous == --problem || $command == check || $previous == gen ]]; then
        _judge_problem_ids
    elif [[ $previous == test || $previous == stress || $previous == bundle ]]; then
        _judge_problem_ids
        compgen -f -- "$current"
    fi
}

# Names are matched here, not by `compgen -W`, which would expand them as shell words.
_judge() {
    local current=${COMP_WORDS[COMP_CWORD]} candidate
    COMPREPLY=()
    while IFS= read -r candidate; do
        [[ $candidate == "$current"* ]] && COMPREPLY+=("$candidate")
    done < <(_judge_candidates "$current" "${COMP_WORDS[COMP_CWORD - 1]}")
    return 0
}

complete -o default -o filenames -F _judge judge
