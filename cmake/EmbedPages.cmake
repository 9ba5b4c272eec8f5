# A script: writes the Markdown files PAGES to OUTPUT as StringSwitch cases.

set(cases "")
foreach(page IN LISTS PAGES)
  get_filename_component(name "${page}" NAME_WE)
  file(READ "${page}" text)
  string(APPEND cases ".Case(\"${name}\", R\"markdown(${text})markdown\")\n")
endforeach()
file(WRITE "${OUTPUT}" "${cases}")
