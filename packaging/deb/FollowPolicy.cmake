# Changes the files that CPack has gathered, as Debian's policy asks.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(doc ${share}/doc/tuff)

file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(CREATE_LINK ../../tuff/docs ${doc}/manual SYMBOLIC)

# These are compiled into the programs, so their notices must travel with them.
set(included libcli11-dev libexpected-dev libfmt-dev libglm-dev libhwy-dev libimgui-dev liblua5.4-dev
             libtomlplusplus-dev libutfcpp-dev libxxhash-dev nlohmann-json3-dev python3-glad)
file(MAKE_DIRECTORY ${doc}/licences)
foreach(package IN LISTS included)
    file(COPY_FILE /usr/share/doc/${package}/copyright ${doc}/licences/${package})
endforeach()
file(RENAME ${doc}/LICENSE ${doc}/copyright)
file(APPEND ${doc}/copyright
     "\nThe programs include code from other projects, whose notices are in\n/usr/share/doc/tuff/licences.\n")

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${doc}/changelog "tuff (${CPACK_PACKAGE_VERSION}) bookworm; urgency=medium\n\n"
     "  * Tuff ${CPACK_PACKAGE_VERSION}.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")

file(GLOB pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${doc}/changelog ${pages} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY}/usr COMMAND_ERROR_IS_FATAL ANY)
file(GLOB modules ${CPACK_TEMPORARY_DIRECTORY}/usr/lib/tuff/modules/*.so)
execute_process(COMMAND chmod a-x ${modules} COMMAND_ERROR_IS_FATAL ANY)
