// The scoreboard's host for C. scoreboard/src/bindings.rs says what it must do.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "townsfolk.h"

enum { MOST_NPCS = 10240, TOWN = 64, ROOM = 8, ACTION_SECONDS = 10, TALK_SECONDS = 30 };

static TfPack pack;
static TfWorld world;
static TfBuffer save;
static char json[1024];
static int npcs, second = 8 * 3600;
// Tickets, by the second in ten in which they end.
static uint64_t ending[ACTION_SECONDS][4 * MOST_NPCS];
static size_t ending_count[ACTION_SECONDS];

static void ok(TfStatus status) {
    if (status != TF_OK) exit(fprintf(stderr, "%s\n", tf_last_error()) != 0);
}

static void happen(int town, int n, int witnesses) {
    static const char *notable[] = {"steal", "snoop", "seize", "heal"};
    int first = town * TOWN;
    char *end = json + sprintf(json, "{\"kind\": \"%s\", \"actor\": %d, \"target\": %d, \"seen_by\": [",
                               notable[n % 4], first + n * 11 % TOWN, first + (n * 11 + 1 + n % 62) % TOWN);
    for (int k = 0; k < witnesses; k++) {
        end += sprintf(end, "%d%s", first + (n + k * (TOWN / witnesses)) % TOWN, k + 1 < witnesses ? "," : "]}");
    }
    ok(tf_call(world, "report", json, NULL));
}

static void set_gossip(int who, const char *pursued) {
    sprintf(json, "{\"who\": %d, \"goal\": \"gossip\", \"pursued\": %s}", who, pursued);
    ok(tf_call(world, "set_goal", json, NULL));
}

static void frame(void) {
    second++;
    for (int town = second % 60; town < npcs / TOWN; town += 60) happen(town, second / 60, ROOM);
    int slot = second % ACTION_SECONDS;
    ok(tf_finish_all(world, ending[slot], ending_count[slot], NULL));
    ending_count[slot] = 0;

    TfBatch step;
    ok(tf_step(world, (uint64_t)second * 1000, &step));
    for (size_t n = 0; n < step.start_count; n++) {
        slot = step.who[n] % ACTION_SECONDS;
        ending[slot][ending_count[slot]++] = step.tickets[n];
    }
}

static void perform(const char *task, int n) {
    TfBuffer reply = {0};
    TfWorld loaded = {0};
    double regard;
    if (!strcmp(task, "play")) {
        frame();
    } else if (!strcmp(task, "spawn")) {
        sprintf(json, "{\"id\": %d, \"archetype\": \"townsperson\"}", npcs + n);
        ok(tf_call(world, "spawn", json, NULL));
    } else if (!strcmp(task, "report")) {
        happen(n % (npcs / TOWN), n, ROOM);
    } else if (!strcmp(task, "regard")) {
        sprintf(json, "{\"who\": %d, \"other\": %d}", n % npcs, (n % npcs) ^ 1);
        ok(tf_call_number(world, "regard", json, &regard));
    } else if (!strcmp(task, "why")) {
        sprintf(json, "{\"who\": %d}", n % npcs);
        ok(tf_call(world, "why", json, &reply));
    } else if (!strcmp(task, "text")) {
        ok(tf_news(world, NULL, NULL));
    } else if (!strcmp(task, "save")) {
        ok(tf_save(world, NULL, 0, &reply));
    } else {
        ok(tf_load(pack, save.data, save.size, &loaded));
        ok(tf_world_free(loaded));
    }
    tf_buffer_free(&reply);
}

int main(int count, char **arguments) {
    if (count != 3 || (npcs = atoi(arguments[2])) > MOST_NPCS) return 2;
    ok(tf_pack_load(arguments[1], &pack));
    ok(tf_world_new(pack, 1, &world));
    ok(tf_step(world, (uint64_t)second * 1000, NULL));
    for (int room = 0; room < npcs / ROOM; room++) {
        sprintf(json, "{\"id\": %d, \"kind\": \"workshop\", \"region\": %d}", room, room * ROOM / TOWN);
        ok(tf_call(world, "add_place", json, NULL));
    }
    for (int id = 0; id < npcs; id++) {
        sprintf(json, "{\"id\": %d, \"archetype\": \"townsperson\", \"at\": %d}", id, id / ROOM);
        ok(tf_call(world, "spawn", json, NULL));
        sprintf(json, "{\"subject\": %d, \"facts\": {\"home\": %d, \"workplace\": %d}}", id, id / ROOM, id / ROOM);
        ok(tf_call(world, "set_facts", json, NULL));
        set_gossip(id, "false");
    }
    for (int round = 0; round < 20; round++) {
        for (int town = 0; town < npcs / TOWN; town++) happen(town, round, TOWN);
        frame();
    }
    for (int turn = 0; turn < TALK_SECONDS + 40; turn++) {
        for (int id = 0; id < npcs; id++) {
            if (id * 7 % TALK_SECONDS == turn) set_gossip(id, "true");
        }
        frame();
    }

    ok(tf_save(world, NULL, 0, &save));
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    puts("ready");
    char task[16];
    for (int n, end; scanf("%15s %d %d", task, &n, &end) == 3;) {
        TfBuffer hash = {0};
        while (n < end) perform(task, n++);
        if (!strcmp(task, "hash")) ok(tf_call_text(world, "state_hash", NULL, &hash));
        puts(hash.data ? hash.data : "done");
        tf_buffer_free(&hash);
    }
    return 0;
}
