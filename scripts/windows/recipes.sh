# shellcheck shell=bash
# How each library is cross-built. A recipe runs in its unpacked Debian source and installs into $prefix.
: "${host:?}"
prefix='' jobs=1

# Debian's source packages, in the order in which they are built.
# shellcheck disable=SC2034 # libraries.sh reads it
libraries=(cjson libpng1.6 libjpeg-turbo nettle zlib imath openexr gsl assimp embree)
# shellcheck disable=SC2034
declare -A builds_on=([openexr]=imath [assimp]=zlib)

# cmake_build TARGET SETTING...
cmake_build() {
    cmake -S . -B cross -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 \
        -DCMAKE_C_COMPILER="$host-gcc-posix" -DCMAKE_CXX_COMPILER="$host-g++-posix" -DCMAKE_RC_COMPILER="$host-windres" \
        -DCMAKE_FIND_ROOT_PATH="/usr/$host;$prefix" -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:2}"
    cmake --build cross -j "$jobs" --target "$1"
}

configure() {
    ./configure --host="$host" --prefix="$prefix" --disable-shared CC="$host-gcc-posix" CFLAGS=-O2 "$@"
}

recipe_cjson() {
    "$host-gcc-posix" -O2 -DCJSON_HIDE_SYMBOLS -D__USE_MINGW_ANSI_STDIO=1 -c cJSON.c
    "$host-ar" qcs "$prefix/lib/libcjson.a" cJSON.o
    install -D -m 644 -t "$prefix/include/cjson" cJSON.h
}

recipe_libpng1.6() {
    cmake_build install -DPNG_SHARED=OFF -DPNG_EXECUTABLES=OFF -DPNG_TESTS=OFF
}

recipe_libjpeg-turbo() {
    cmake_build jpeg-static -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DREQUIRE_SIMD=ON
    cp cross/libjpeg.a "$prefix/lib"
    cp jpeglib.h jerror.h jmorecfg.h cross/jconfig.h "$prefix/include"
}

recipe_nettle() {
    configure --disable-public-key --disable-documentation --disable-openssl
    make -j "$jobs" libnettle.a
    make install-headers
    cp libnettle.a "$prefix/lib"
}

# Debian has zlib itself for MinGW, but not the minizip in its source, which Assimp calls.
recipe_zlib() {
    cd contrib/minizip || return
    "$host-gcc-posix" -O2 -c unzip.c ioapi.c
    "$host-ar" qcs "$prefix/lib/libminizip.a" unzip.o ioapi.o
    cp unzip.h ioapi.h "$prefix/include"
}

recipe_imath() {
    cmake_build install
}

recipe_openexr() {
    cmake_build OpenEXRCore -DOPENEXR_BUILD_TOOLS=OFF -DOPENEXR_INSTALL_EXAMPLES=OFF -DOPENEXR_LIB_SUFFIX=
    cp cross/src/lib/OpenEXRCore/libOpenEXRCore.a "$prefix/lib"
    cp src/lib/OpenEXRCore/openexr*.h cross/cmake/OpenEXRConfig.h "$prefix/include"
}

# With GSL's own CBLAS, which is plain C: at -O3 its loops are vectorised.
recipe_gsl() {
    configure --disable-dependency-tracking
    sed -i '/^SUBDIRS/s/ doc$//' Makefile # Debian leaves out the manual's source
    make -C gsl
    make -j "$jobs" -C cblas CFLAGS=-O3
    make -j "$jobs" install
}

# The OBJ and glTF readers alone, without Draco.
recipe_assimp() {
    mkdir headers
    cp -RL /usr/include/{utf8.h,utf8,stb} "$prefix"/include/{unzip,ioapi}.h headers
    sed -i '/find_package(draco CONFIG REQUIRED)/d' code/CMakeLists.txt
    sed -i 's/use_pkgconfig(UNZIP minizip)/set(UNZIP_FOUND TRUE)/' CMakeLists.txt
    cmake_build install -DCMAKE_CXX_FLAGS="-I$PWD/headers" -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG' \
        -DASSIMP_{NO_EXPORT,BUILD_OBJ_IMPORTER,BUILD_GLTF_IMPORTER}=ON \
        -DASSIMP_{BUILD_ALL_IMPORTERS_BY_DEFAULT,BUILD_TESTS,BUILD_ASSIMP_TOOLS,BUILD_ZLIB,WARNINGS_AS_ERRORS}=OFF
}

# Triangles alone, on Embree's own threads. Its GCC settings assume ELF and glibc. Its AVX2 kernels call its AVX ones,
# and GCC cannot align Windows' stack for either.
recipe_embree() {
    sed -i -e '/ -z /d' -e '/ -pie/d' -e '/FORTIFY/d' common/cmake/gnu.cmake
    sed -i 's/INCLUDE (msvc)/INCLUDE(gnu)/' CMakeLists.txt
    sed -i '/^ *embree.rc/d' kernels/CMakeLists.txt
    cmake_build embree -DEMBREE_STATIC_LIB=ON -DEMBREE_TASKING_SYSTEM=INTERNAL -DEMBREE_MAX_ISA=NONE \
        -DEMBREE_ISA_{SSE2,AVX,AVX2}=ON -DEMBREE_ISA_{SSE42,AVX512}=OFF -DCMAKE_CXX_FLAGS=-Wa,-muse-unaligned-vector-move \
        -DEMBREE_{TUTORIALS,ISPC_SUPPORT}=OFF -DEMBREE_GEOMETRY_{QUAD,CURVE,SUBDIVISION,USER,INSTANCE,GRID,POINT}=OFF
    cp cross/lib*.a "$prefix/lib"
    cp -R include/embree3 "$prefix/include"
}
