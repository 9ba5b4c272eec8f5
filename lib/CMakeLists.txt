add_subdirectory(lower)
add_subdirectory(checks)
add_subdirectory(frontend)
