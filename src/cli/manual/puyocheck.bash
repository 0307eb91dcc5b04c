# shellcheck shell=bash
# Completion of puyocheck for bash.

_puyocheck() {
  local commands='' command=${COMP_WORDS[1]}
  local -A flags=() takes=()
  # THE COMMANDS GO HERE

  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} kind names start=''
  # bash splits --flag=value into three words.
  if [[ $word == = ]]; then
    word=''
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if ((COMP_CWORD == 1)); then
    kind="one $commands --help --version"
  elif [[ $command == help ]]; then
    kind="one $commands"
  elif [[ -n ${takes["$command $previous"]-} ]]; then
    kind=${takes["$command $previous"]}
  elif [[ $word == -* || ${takes["$command"]-} == text ]]; then
    kind="one ${flags["$command"]-}"
  else
    kind=${takes["$command"]-}
  fi

  COMPREPLY=()
  read -r kind names <<<"$kind"
  [[ $kind != many || $word != *,* ]] || start=${word%,*},
  case $kind in
    one | many) mapfile -t COMPREPLY < <(compgen -P "$start" -W "$names" -- "${word#"$start"}") ;;
    # Left to readline, which knows how to quote a name.
    file) compopt -o default ;;
    folder) compopt -o dirnames ;;
  esac
}

complete -F _puyocheck puyocheck
