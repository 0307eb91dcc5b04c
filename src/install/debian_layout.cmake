# CPack runs this on the installed files, to put them where Debian looks for them.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
file(RENAME ${share}/doc/puyocheck/LICENSE ${share}/doc/puyocheck/copyright)
if(EXISTS ${share}/man)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
  execute_process(COMMAND gzip -9n ${share}/man/man1/puyocheck.1 COMMAND_ERROR_IS_FATAL ANY)
endif()
