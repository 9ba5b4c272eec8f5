add_subdirectory(lower)
add_subdirectory(checks)
