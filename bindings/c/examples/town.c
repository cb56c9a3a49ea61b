// The scoreboard's town-10k from C. Prints CPU nanoseconds per NPC-second, and the state hash at
// the end. Its argument is the path of town.toml.

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "townsfolk.h"

enum { NPCS = 10240, TOWN = 64, ROOM = 8, ACTION_SECONDS = 10, SECONDS = 300 };

static TfWorld world;
static char json[1024];
static int second = 8 * 3600;
// Tickets, by the second in ten in which they end.
static uint64_t ending[ACTION_SECONDS][4 * NPCS];
static size_t ending_count[ACTION_SECONDS];

static void ok(TfStatus status) {
    if (status != TF_OK) exit(fprintf(stderr, "%s\n", tf_last_error()) != 0);
}

static void happen(int town, int n, int witnesses) {
    static const char *notable[] = {"steal", "snoop", "seize", "heal"};
    int first = town * TOWN;
    char *end = json + sprintf(json, "{\"kind\": \"%s\", \"actor\": %d, \"details\": {\"target\": %d}, \"seen_by\": [",
                               notable[n % 4], first + n * 11 % TOWN, first + (n * 11 + 1 + n % 62) % TOWN);
    for (int k = 0; k < witnesses; k++) {
        end += sprintf(end, "%d%s", first + (n + k * (TOWN / witnesses)) % TOWN, k + 1 < witnesses ? "," : "]}");
    }
    ok(tf_call(world, "report", json, NULL));
}

static void frame(void) {
    second++;
    for (int town = second % 60; town < NPCS / TOWN; town += 60) happen(town, second / 60, ROOM);
    int slot = second % ACTION_SECONDS;
    ok(tf_finish_all(world, ending[slot], ending_count[slot], NULL));
    ending_count[slot] = 0;

    TfStep step;
    ok(tf_step(world, (uint64_t)second * 1000, &step));
    for (size_t n = 0; n < step.start_count; n++) {
        slot = step.who[n] % ACTION_SECONDS;
        ending[slot][ending_count[slot]++] = step.tickets[n];
    }
}

int main(int count, char **arguments) {
    TfPack pack;
    ok(tf_pack_load(count > 1 ? arguments[1] : NULL, &pack));
    ok(tf_world_new(pack, 1, &world));
    ok(tf_step(world, (uint64_t)second * 1000, NULL));
    for (int room = 0; room < NPCS / ROOM; room++) {
        sprintf(json, "{\"id\": %d, \"kind\": \"workshop\", \"region\": %d}", room, room * ROOM / TOWN);
        ok(tf_call(world, "add_place", json, NULL));
    }
    for (int id = 0; id < NPCS; id++) {
        sprintf(json, "{\"id\": %d, \"archetype\": \"townsperson\", \"at\": %d}", id, id / ROOM);
        ok(tf_call(world, "spawn", json, NULL));
        sprintf(json, "{\"subject\": %d, \"facts\": {\"home\": %d, \"workplace\": %d}}", id, id / ROOM, id / ROOM);
        ok(tf_call(world, "set_facts", json, NULL));
    }
    for (int round = 0; round < 60; round++) {
        for (int town = 0; round < 20 && town < NPCS / TOWN; town++) happen(town, round, TOWN);
        frame();
    }

    clock_t start = clock();
    for (int n = 0; n < SECONDS; n++) frame();
    double ns = 1e9 * (clock() - start) / CLOCKS_PER_SEC / NPCS / SECONDS;
    TfBuffer hash;
    ok(tf_call_text(world, "state_hash", NULL, &hash));
    printf("%.1f %s\n", ns, hash.data);
    tf_buffer_free(&hash);
    return 0;
}
