find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(utf8cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_path(TUFF_HIGHWAY_FOLDER hwy/highway.h REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
# The build of Lua that raises its errors as C++ exceptions, so that destructors run.
pkg_check_modules(lua REQUIRED IMPORTED_TARGET GLOBAL lua5.4-c++)
# Loading it as a shared library would add a fifth to the start of tuff-cli.
find_library(TUFF_STATIC_LUA liblua5.4-c++.a)
if(TUFF_STATIC_LUA)
    set_property(TARGET PkgConfig::lua PROPERTY INTERFACE_LINK_LIBRARIES ${TUFF_STATIC_LUA} ${CMAKE_DL_LIBS})
endif()
# The compiled library: as headers, toml++ 3.3 lets Clang assume things of broken files that are not true.
pkg_check_modules(tomlplusplus REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(liblz4 REQUIRED IMPORTED_TARGET liblz4)
pkg_check_modules(libxxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(libzstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)
pkg_check_modules(tinyobjloader_double REQUIRED IMPORTED_TARGET tinyobjloader_double)

tuff_room(core PUBLIC fmt::fmt glm::glm tl::expected Threads::Threads
          PRIVATE TBB::tbb PkgConfig::libxxhash $<BUILD_INTERFACE:utf8cpp>)
tuff_room(platform USES core PRIVATE ${CMAKE_DL_LIBS})
tuff_room(parameters USES core PRIVATE PkgConfig::tomlplusplus)
tuff_room(image USES platform PRIVATE PNG::PNG ZLIB::ZLIB PkgConfig::libdeflate)
tuff_room(field USES core)
tuff_room(volume USES platform)
tuff_room(blocks USES volume OPTIMISE unless_sanitized)
tuff_embed(tuff_blocks blocks/bedrock.txt blocks/java.txt blocks/numbered.txt)
tuff_room(document USES parameters blocks)
tuff_room(animation USES document)
tuff_room(mesh USES image field document PRIVATE meshoptimizer::meshoptimizer)
tuff_room(edit USES document PRIVATE $<BUILD_INTERFACE:utf8cpp>)
tuff_embed(tuff_edit fonts/pixel.txt)
tuff_room(sprite USES image animation PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
tuff_embed(tuff_sprite shape-hints.toml)
tuff_room(generate USES field document)
tuff_embed(tuff_generate presets/glow-grotto.toml presets/ice.toml presets/lava-tubes.toml presets/limestone.toml
           presets/slot-canyon.toml worlds/ember-mesa.toml worlds/frost-hollow.toml worlds/sky-to-deep.toml)
tuff_room(fracture USES mesh)
tuff_room(trace USES mesh)
# A path passes through most of its files, whose functions are inlined only within one batch.
set_target_properties(tuff_trace PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
# Vectors of three floats would be stored one by one and loaded in pairs, which stalls the processor.
target_compile_options(tuff_trace PRIVATE -fno-tree-slp-vectorize)
tuff_room(asset USES animation mesh edit generate fracture trace)
tuff_room(voxelize USES image document)
tuff_room(storage USES document PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> PkgConfig::libzstd)
tuff_room(formats USES asset sprite generate voxelize storage PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
          $<BUILD_INTERFACE:utf8cpp> PkgConfig::libdeflate PkgConfig::liblz4 PkgConfig::tinygltf
          PkgConfig::tinyobjloader_double)
tuff_embed(tuff_formats godot/tuff_import.gd)
target_compile_definitions(tuff_formats PRIVATE TINYOBJLOADER_USE_DOUBLE)
tuff_room(operations USES animation edit sprite generate fracture trace OPTIMISE unless_sanitized)
tuff_room(api USES formats operations OPTIMISE unless_sanitized)
add_library(Tuff::engine ALIAS tuff_api)
tuff_room(script USES formats operations PRIVATE PkgConfig::lua OPTIMISE unless_sanitized)
tuff_embed(tuff_script lua/prelude.lua lua/show.lua lua/types.lua)

# As headers alone, Highway adds nothing to a program's start.
foreach(room tuff_field tuff_generate)
    target_include_directories(${room} SYSTEM PRIVATE ${TUFF_HIGHWAY_FOLDER})
    # With every compiler, the code for processors without SSE4 is scalar, and not emulated vectors.
    target_compile_definitions(${room} PRIVATE HWY_IS_DEBUG_BUILD=0 HWY_BROKEN_EMU128=1)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        target_compile_definitions(${room} PRIVATE "HWY_DISABLED_TARGETS=(HWY_SSSE3|(HWY_AVX3-1))")
    else()
        target_compile_definitions(${room} PRIVATE HWY_COMPILE_ONLY_STATIC)
    endif()
endforeach()
# Highway includes these again for each instruction set.
set_source_files_properties(field/noise_vectors.cpp generate/caves/cell_vectors.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(TUFF_PLAIN_THREADS)
    target_compile_definitions(tuff_core PRIVATE TUFF_PLAIN_THREADS)
endif()
set_source_files_properties(core/version.cpp PROPERTIES COMPILE_DEFINITIONS TUFF_VERSION="${PROJECT_VERSION}")
