cmake_minimum_required(VERSION 3.22)
project(Tower LANGUAGES CXX)

find_package(Tuff 0.1 REQUIRED)
add_executable(tower tower.cpp)
target_link_libraries(tower PRIVATE Tuff::engine)
