find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(tuff-cli commands.cpp listing.cpp main.cpp terminal.cpp)
target_link_libraries(tuff-cli PRIVATE tuff_formats tuff_operations CLI11::CLI11 nlohmann_json::nlohmann_json)
tuff_compile_rules(tuff-cli)
install(TARGETS tuff-cli)
