#include "ops/base/process.h"

Liberties process_liberties;
