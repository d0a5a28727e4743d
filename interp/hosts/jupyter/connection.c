#include "interp/hosts/jupyter/connection.h"

#include "ops/formats/io/input.h"
#include "ops/formats/json/json.h"

static const struct {
    const char *port;
    SocketKind kind;
} CHANNELS[CHANNEL_COUNT] = {[CHANNEL_SHELL] = {"shell_port", SOCKET_ROUTER},
                             [CHANNEL_CONTROL] = {"control_port", SOCKET_ROUTER},
                             [CHANNEL_INPUT] = {"stdin_port", SOCKET_ROUTER},
                             [CHANNEL_OUTPUT] = {"iopub_port", SOCKET_PUBLISHER},
                             [CHANNEL_HEARTBEAT] = {"hb_port", SOCKET_REPLIER}};

static const Item *field_of_kind(const Item *object, const char *name, ItemKind kind) {
    const Item *field = object->kind == ITEM_RECORD ? record_find(object, bytes_of(name)) : NULL;
    return field && field->kind == kind ? field : NULL;
}

const char *text_field(const Item *object, const char *name, const char *otherwise) {
    const Item *field = field_of_kind(object, name, ITEM_TEXT);
    return field ? text_string(&field->text) : otherwise;
}

Bytes bytes_field(const Item *object, const char *name) {
    const Item *field = field_of_kind(object, name, ITEM_TEXT);
    return field ? bytes_of_text(&field->text) : BYTES("");
}

int64_t integer_field(const Item *object, const char *name, int64_t otherwise) {
    const Item *field = field_of_kind(object, name, ITEM_NUMBER);
    return field && !dtype_is_inexact(field->number.dtype) ? field->number.integer : otherwise;
}

static bool check_settings(Context *ctx, const Item *settings) {
    const char *scheme = text_field(settings, "signature_scheme", "hmac-sha256");
    for (int i = 0; i < CHANNEL_COUNT; i++)
        if (integer_field(settings, CHANNELS[i].port, 0) <= 0)
            return fail(ctx, "it has no %s", CHANNELS[i].port);
    /* Without this, a damaged file would give a kernel that obeys anyone. */
    if (!text_field(settings, "key", NULL)) return fail(ctx, "it has no key");
    return strcmp(scheme, "hmac-sha256") == 0 ||
           fail(ctx, "tsr signs with hmac-sha256, not with %s", in_quotes(bytes_of(scheme)).text);
}

static Item *read_settings(Context *ctx, const char *path) {
    SCOPED_INPUT input = input_open(ctx, path, false);
    SCOPED_ITEM settings = input ? json_parse(ctx, input->bytes) : NULL;
    if (settings && check_settings(ctx, settings)) return item_take(&settings);
    fail(ctx, "cannot use %s as a connection file: %s", path, ctx->error.message);
    hint(ctx, "Jupyter starts the kernel itself, once tsr --install-kernel has registered it");
    return NULL;
}

static bool bind_channel(Context *ctx, Connection *connection, const Item *settings,
                         Channel channel) {
    const char *protocol = text_field(settings, "transport", "tcp");
    SCOPED_TEXT address = {0};
    text_printf(&address, "%s://%s%c%lld", protocol, text_field(settings, "ip", "127.0.0.1"),
                strcmp(protocol, "ipc") == 0 ? '-' : ':',
                (long long)integer_field(settings, CHANNELS[channel].port, 0));
    if (!text_check(ctx, &address)) return false;
    connection->sockets[channel] =
        connection->transport->bind(ctx, connection->owner, CHANNELS[channel].kind, address.bytes);
    return connection->sockets[channel] != NULL;
}

bool connection_open(Context *ctx, Connection *connection, const char *path) {
    SCOPED_ITEM settings = read_settings(ctx, path);
    const Transport *transport = connection->transport = settings ? transport_load(ctx) : NULL;
    if (!transport) return false;
    text_add(&connection->key, text_field(settings, "key", ""));
    transport->fill_randomly(&connection->name, sizeof connection->name);
    if (!text_check(ctx, &connection->key) || !(connection->owner = transport->open(ctx)))
        return false;
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++)
        if (!bind_channel(ctx, connection, settings, channel)) return false;
    return true;
}

void connection_close(Connection *connection) {
    for (int i = 0; i < CHANNEL_COUNT; i++)
        if (connection->sockets[i]) connection->transport->unbind(connection->sockets[i]);
    if (connection->owner) connection->transport->close(connection->owner);
    text_free(&connection->key);
}
