# Builds the playground with Emscripten. ./dev playground runs this from the root of the tree, once
# the ordinary build in $(NATIVE) has made the generated sources.
NATIVE = build
WORK = build/wasm
SITE = build/playground
LINK_LEVEL = -Os

HERE = interp/hosts/playground
include sources.am

.PHONY: all
.DELETE_ON_ERROR:
all: $(addprefix $(SITE)/, tsr.js index.html codemirror.js examples/index.txt)

# ---- The interpreter

# Each of these gives way to the file of its name in platform/.
replaced = interp/runtime/stack.c ops/base/memory_large.c ops/base/shared_library.c \
    ops/fft/plans.c ops/formats/io/access.c ops/linalg/blas.c ops/linalg/lapack.c \
    ops/plot/image_file.c

generated = lang/grammar.c generated/builtin_topics.c generated/stdlib_sources.c \
    generated/lesson_sources.c

# Emscripten ships musl's functions for dates, but links looser ones in JavaScript.
MUSL = /usr/share/emscripten/system/lib/libc/musl/src
dates = strptime.c strftime.c __tm_to_secs.c __month_to_secs.c __year_to_secs.c

sources = $(wildcard $(HERE)/platform/eigen/*.cpp $(HERE)/platform/*.c $(HERE)/*.c) $(kernel_sources) \
    $(filter-out $(replaced), $(library_sources)) $(generated) $(dates)
objects = $(sources:%=$(WORK)/%.o)

# These are the same for any processor. The rest of /usr/include must stay out of sight.
borrowed = Random123 stb lapack.h lapacke.h lapacke_mangling.h utf8proc.h zip.h zipconf.h eigen3/Eigen \
    eigen3/unsupported

CC = emcc
CXX = em++
VERSION := $(shell sed -n 's/^PACKAGE_VERSION = //p' $(NATIVE)/Makefile)
OPTIMISE = -Os -finline-functions
FEATURES = -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext
FLAGS = $(OPTIMISE) $(FEATURES) -ffp-contract=off -MMD -MP -D_GNU_SOURCE -DPACKAGE_VERSION='"$(VERSION)"' \
    -I$(HERE)/platform/include -I. -I$(WORK)/include -I$(NATIVE)
C_FLAGS = -std=gnu11 -D_Thread_local=
CXX_FLAGS = -std=c++17 -msse2 -DNDEBUG -fno-exceptions -fno-rtti -Wno-return-type-c-linkage

$(WORK)/ops/kernels/% $(WORK)/$(HERE)/platform/eigen/products.cpp.o: OPTIMISE = -O2
$(WORK)/ops/kernels/%: C_FLAGS += -DKERNEL_LEVEL=baseline -fno-math-errno -fno-trapping-math

# Random123 refuses a processor that it does not know, and takes this one for plain C.
$(WORK)/ops/kernels/philox.c.o: C_FLAGS += -D__riscv

$(WORK)/strptime.c.o: C_FLAGS += -Dstrptime=musl_strptime
$(dates:%=$(WORK)/%.o): C_FLAGS += -w -D__tm_to_tzname=zone_name \
    -I$(MUSL)/internal -I$(MUSL)/include -I$(MUSL)/../../../pthread

vpath %.c $(NATIVE) $(MUSL)/time

$(WORK)/%.c.o: %.c | $(WORK)/include/generated/libraries.h
	@mkdir -p $(@D)
	$(CC) $(FLAGS) $(C_FLAGS) -c $< -o $@

$(WORK)/%.cpp.o: %.cpp | $(WORK)/include/generated/libraries.h
	@mkdir -p $(@D)
	$(CXX) $(FLAGS) $(CXX_FLAGS) -c $< -o $@

$(WORK)/include/generated/libraries.h: $(NATIVE)/generated/libraries.h
	@mkdir -p $(@D)
	ln -sf $(addprefix /usr/include/, $(borrowed)) $(WORK)/include
	sed 's/^\(#define HAVE_[A-Z0-9_]*\) 1/\1 0/' $< >$@

-include $(objects:.o=.d)

# worker/memory.js has the sizes of the memory too. A Node.js that is not Debian's needs to be shown
# Debian's modules.
libraries = $(HERE)/page.js $(HERE)/platform/browser.js
LINK = NODE_PATH=/usr/share/nodejs $(CXX) $(addprefix --js-library , $(libraries)) \
    -sMODULARIZE -sEXPORT_NAME=createTsr -sWASM_BIGINT -sTEXTDECODER=0 -sDYNAMIC_EXECUTION=0 \
    -sTOTAL_STACK=16MB -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=2GB -sALLOW_MEMORY_GROWTH \
    -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS,allocateUTF8,UTF8ToString

$(SITE)/tsr.js: $(objects) $(libraries) $(HERE)/build.mk
	@mkdir -p $(@D)
	$(LINK) $(LINK_LEVEL) -sENVIRONMENT=worker -sIMPORTED_MEMORY $(objects) -o $@

# The same objects, for tests/playground/cases.lua.
test_objects = $(WORK)/tests/playground/session.c.o $(WORK)/tests/harness/push_value.c.o
$(test_objects): C_FLAGS += $(shell pkg-config --cflags lua5.4) -idirafter /usr/include/$(shell gcc -dumpmachine)
-include $(test_objects:.o=.d)

$(WORK)/session.js: $(objects) $(test_objects) $(libraries) $(HERE)/build.mk
	$(LINK) -O1 -sENVIRONMENT=node -sEXPORTED_FUNCTIONS=_main $(objects) $(test_objects) -o $@

# ---- The page

CODEMIRROR = /usr/share/javascript/codemirror
editor_parts = lib/codemirror mode/python/python addon/runmode/runmode addon/edit/matchbrackets \
    addon/comment/comment

$(SITE)/index.html: $(wildcard $(addprefix $(HERE)/page/*., html css js svg) $(HERE)/worker/*.js)
	@mkdir -p $(@D)
	cp $^ COPYING $(@D)

$(SITE)/codemirror.js: $(editor_parts:%=$(CODEMIRROR)/%.js)
	@mkdir -p $(@D)
	cat $^ >$@
	cp $(CODEMIRROR)/lib/codemirror.css $(@D)

# All but those that need MPI or GSL. The index has each one's name and first line.
$(SITE)/examples/index.txt: $(filter-out examples/mpi_% examples/decay.tsr, $(wildcard examples/*.tsr))
	rm -rf $(@D) && mkdir -p $(@D) && cp $^ $(@D)
	cd $(@D) && grep -H -m 1 '^# ' *.tsr >$(@F)
