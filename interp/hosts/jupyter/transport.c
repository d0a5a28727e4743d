#include "interp/hosts/jupyter/transport.h"

#include "ops/base/optional_library.h"

#if HAVE_ZMQ && HAVE_SODIUM

#include <errno.h>

#include <sodium.h>
#include <zmq.h>

// clang-format off
#define ZMQ_FUNCTIONS(X) \
    X(zmq_bind) X(zmq_close) X(zmq_ctx_new) X(zmq_ctx_term) X(zmq_msg_close) X(zmq_msg_data) \
    X(zmq_msg_init) X(zmq_msg_more) X(zmq_msg_recv) X(zmq_msg_size) X(zmq_poll) X(zmq_send) \
    X(zmq_setsockopt) X(zmq_socket) X(zmq_strerror)
#define SODIUM_FUNCTIONS(X) \
    X(crypto_auth_hmacsha256_final) X(crypto_auth_hmacsha256_init) \
    X(crypto_auth_hmacsha256_update) X(randombytes_buf) X(sodium_bin2hex) X(sodium_init) \
    X(sodium_memcmp)
// clang-format on

STATIC_LIBRARY(libzmq, ZMQ, ZMQ_FUNCTIONS)
STATIC_LIBRARY(libsodium, SODIUM, SODIUM_FUNCTIONS)

static void *open_owner(Context *ctx) {
    void *owner = libzmq.zmq_ctx_new();
    return owner ? owner : fail_null(ctx, "cannot start ZeroMQ: %s", libzmq.zmq_strerror(errno));
}

static void close_owner(void *owner) {
    while (libzmq.zmq_ctx_term(owner) != 0 && errno == EINTR) {
    }
}

static void unbind(void *socket) {
    libzmq.zmq_close(socket);
}

static void set_option(void *socket, int option, int value) {
    libzmq.zmq_setsockopt(socket, option, &value, sizeof value);
}

static void *bind_socket(Context *ctx, void *owner, SocketKind kind, const char *address) {
    enum { LINGER_MILLISECONDS = 500, MOST_UNSENT = 200000 };
    static const int types[] = {
        [SOCKET_ROUTER] = ZMQ_ROUTER, [SOCKET_PUBLISHER] = ZMQ_PUB, [SOCKET_REPLIER] = ZMQ_REP};
    void *socket = libzmq.zmq_socket(owner, types[kind]);
    if (socket) {
        set_option(socket, ZMQ_LINGER, LINGER_MILLISECONDS);
        set_option(socket, ZMQ_SNDHWM, MOST_UNSENT);
        /* A client that reconnects keeps its name. */
        if (kind == SOCKET_ROUTER) set_option(socket, ZMQ_ROUTER_HANDOVER, 1);
        if (libzmq.zmq_bind(socket, address) == 0) return socket;
    }
    fail(ctx, "cannot listen at %s: %s", address, libzmq.zmq_strerror(errno));
    if (socket) unbind(socket);
    return NULL;
}

static int wait_for_message(void *const *sockets, int count, int milliseconds) {
    zmq_pollitem_t items[MOST_AWAITED];
    for (int i = 0; i < count; i++)
        items[i] = (zmq_pollitem_t){.socket = sockets[i], .events = ZMQ_POLLIN};
    if (libzmq.zmq_poll(items, count, milliseconds) <= 0) return -1;
    for (int i = 0; i < count; i++)
        if (items[i].revents) return i;
    return -1;
}

static bool receive_frame(void *socket, Text *frame, bool *has_more) {
    zmq_msg_t part;
    libzmq.zmq_msg_init(&part);
    int outcome;
    while ((outcome = libzmq.zmq_msg_recv(&part, socket, ZMQ_DONTWAIT)) < 0 && errno == EINTR) {
    }
    text_add_bytes(frame, libzmq.zmq_msg_data(&part), libzmq.zmq_msg_size(&part));
    *has_more = libzmq.zmq_msg_more(&part);
    libzmq.zmq_msg_close(&part);
    return outcome >= 0;
}

static void send_frame(void *socket, Bytes frame, bool has_more) {
    int flags = ZMQ_DONTWAIT | (has_more ? ZMQ_SNDMORE : 0);
    while (libzmq.zmq_send(socket, frame.start, frame.length, flags) < 0 && errno == EINTR) {
    }
}

static void sign(Bytes key, const Bytes *parts, int count, char signature[SIGNATURE_DIGITS + 1]) {
    crypto_auth_hmacsha256_state state;
    unsigned char digest[crypto_auth_hmacsha256_BYTES];
    libsodium.crypto_auth_hmacsha256_init(&state, (const unsigned char *)key.start, key.length);
    for (int i = 0; i < count; i++)
        libsodium.crypto_auth_hmacsha256_update(&state, (const unsigned char *)parts[i].start,
                                                parts[i].length);
    libsodium.crypto_auth_hmacsha256_final(&state, digest);
    libsodium.sodium_bin2hex(signature, SIGNATURE_DIGITS + 1, digest, sizeof digest);
}

const Transport *transport_load(Context *ctx) {
    static Transport transport;
    if (!libzmq_load(ctx) || !libsodium_load(ctx)) return NULL;
    if (libsodium.sodium_init() < 0) return fail_null(ctx, "cannot start libsodium");
    transport = (Transport){open_owner,
                            close_owner,
                            bind_socket,
                            unbind,
                            wait_for_message,
                            receive_frame,
                            send_frame,
                            sign,
                            libsodium.sodium_memcmp,
                            libsodium.randombytes_buf};
    return &transport;
}

#else

const Transport *transport_load(Context *ctx) {
    return HAVE_ZMQ ? BUILT_WITHOUT(ctx, SODIUM) : BUILT_WITHOUT(ctx, ZMQ);
}

#endif
