# Copies the header FROM to TO, with its includes as they are named in an installation. Run it with cmake -P.
file(READ ${FROM} text)
string(REPLACE "#include \"engine/" "#include \"tuff/" text "${text}")
file(WRITE ${TO} "${text}")
