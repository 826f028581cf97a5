// Runs the module `harness` for the Rust side, which writes commands and reads answers as 64-bit words.
//
//   SET input value    has no answer
//   RUN time           answers with each watch's changes (a count, then edges and values) and each probe
//
// The arguments are each clock's period and first edge. Answers go to standard output, so the
// Verilog's own $display is sent to standard error.

#include "Vharness.h"
#include "harness.h"
#include "verilated.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

using Word = std::uint64_t;
constexpr Word SET = 0;

struct Clock {
    Word period, next_time, edge;
};

struct Watch {
    Word value = 0;
    std::vector<Word> changes;
};

static void run_until(Vharness& top, std::array<Clock, CLOCKS>& clocks, std::array<Watch, WATCHES>& watches, Word end) {
    top.eval();
    for (;;) {
        Word now = end;
        for (const Clock& clock : clocks) now = std::min(now, clock.next_time);
        if (now == end) return;
        unsigned rising = 0;
        for (unsigned i = 0; i < CLOCKS; i++) rising |= unsigned(clocks[i].next_time == now) << i;
        for (unsigned i = 0; i < WATCHES; i++) {
            if (!(rising >> WATCH_CLOCK[i] & 1) || watched(top, i) == watches[i].value) continue;
            watches[i].value = watched(top, i);
            watches[i].changes.insert(watches[i].changes.end(), {clocks[WATCH_CLOCK[i]].edge, watches[i].value});
        }
        // Falling edges do nothing, so a clock falls when another rises, and alone only if it must.
        if (high_clocks(top) & rising) {
            drive_clocks(top, 0);
            top.eval();
        }
        drive_clocks(top, rising);
        top.eval();
        for (unsigned i = 0; i < CLOCKS; i++) {
            if (rising >> i & 1) clocks[i] = {clocks[i].period, now + clocks[i].period, clocks[i].edge + 1};
        }
    }
}

int main(int, char** arguments) {
#ifdef _WIN32
    _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
#endif
    FILE* answers = fdopen(dup(1), "wb");
    dup2(2, 1);
    VerilatedContext context;
    Vharness top{&context};
    std::array<Clock, CLOCKS> clocks;
    std::array<Watch, WATCHES> watches;
    for (Clock& clock : clocks) {
        clock = {std::strtoull(arguments[1], nullptr, 10), std::strtoull(arguments[2], nullptr, 10), 0};
        arguments += 2;
    }
    const auto answer = [&](Word word) { std::fwrite(&word, sizeof word, 1, answers); };
    for (Word command[3]; std::fread(command, sizeof command, 1, stdin) == 1;) {
        if (command[0] == SET) {
            drive_input(top, command[1], command[2]);
            continue;
        }
        run_until(top, clocks, watches, command[1]);
        for (Watch& watch : watches) {
            answer(watch.changes.size() / 2);
            for (Word word : watch.changes) answer(word);
            watch.changes.clear();
        }
        for (unsigned i = 0; i < PROBES; i++) answer(watched(top, WATCHES + i));
        std::fflush(answers);
    }
    top.final();
}
