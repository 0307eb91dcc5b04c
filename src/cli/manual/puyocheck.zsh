#compdef puyocheck

local -a commands options_of_command
# THE COMMANDS GO HERE

if [[ $CURRENT == 2 && $PREFIX == -* ]]; then
  compadd -- --help --version
elif [[ $CURRENT == 2 || $words[2] == help ]]; then
  _describe command commands
else
  shift words
  ((CURRENT--))
  _arguments -S $options_of_command '--help[show the help]'
fi
