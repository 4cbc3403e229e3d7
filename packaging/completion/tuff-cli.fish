function __tuff_cli_offers
    set -l before (commandline -opc)
    set -l typed (commandline -ct)
    $before[1] --complete $before[2..] "$typed" 2>/dev/null
end

# Where tuff-cli offers nothing, fish offers files.
complete -c tuff-cli -n '__tuff_cli_offers | count >/dev/null' -f -a '(__tuff_cli_offers)'
