/* Eigen includes this beside the SSE headers that Emscripten has, and uses nothing of it. */
