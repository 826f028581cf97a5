// Runs the module `dino_harness` for the Rust side, which writes commands and reads answers as
// 64-bit words.
//
//   SET input value    has no answer
//   RUN time traced    answers with each watch's changes (a count, then edges and values), each probe,
//                      and the lengths and then the bytes of what was printed and what was traced
//
// The arguments are each clock's period and first edge. Answers go to standard output, so the
// Verilog's own $display waits in a file.

#include "Vharness.h"
#include "dino_harness.h"
#include "verilated.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <thread>
#include <vector>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

using Word = std::uint64_t;
constexpr Word SET = 0, NEVER = ~Word{0};
constexpr int MOST_SECONDS_PER_EDGE = 10;

struct Clock {
    Word period, next_rise, next_fall, edge;
};

struct Watch {
    Word value = 0;
    std::vector<Word> changes;
};

// Odd while the Verilog is being worked out, and different each time.
static std::atomic<Word> steps{0};

static std::string take_printed() {
    std::string text(std::ftell(stdout), '\0');
    std::rewind(stdout);
    text.resize(std::fread(&text[0], 1, text.size(), stdout));
    std::rewind(stdout);
    return text;
}

static std::string traced;

#if VM_TRACE
struct TraceInMemory : VerilatedVcdFile {
    bool open(const std::string&) override { return true; }
    void close() override {}
    ssize_t write(const char* bytes, ssize_t length) override {
        traced.append(bytes, length);
        return length;
    }
};
#endif

[[noreturn]] static void stop(const char* why) {
    std::fprintf(stderr, "%s%s\n", take_printed().c_str(), why);
    std::_Exit(1);
}

static void watch_for_endless_loops() {
    for (Word last = 0, seconds = 0; seconds < MOST_SECONDS_PER_EDGE;) {
        std::this_thread::sleep_for(std::chrono::seconds(1));
        const Word now = steps.load(std::memory_order_relaxed);
        seconds = now == last && now % 2 == 1 ? seconds + 1 : 0;
        last = now;
    }
    stop("the Verilog is stuck at one instant; look for a loop that never ends, such as `forever`");
}

// In place of Verilator's own. As in a synthesizer, the words that a memory has no room for are dropped.
void vl_fatal(const char* file, int line, const char*, const char* message) {
    if (std::strstr(message, "file address beyond bounds")) return;
    stop((std::string(file) + ":" + std::to_string(line) + ": " + message).c_str());
}

struct Bench {
    VerilatedContext context;
    Vharness top{&context};
    std::array<Clock, CLOCKS> clocks;
    std::array<Watch, WATCHES> watches;
    unsigned high = 0;
    Word time = 0;
    bool is_traced = false;
#if VM_TRACE
    TraceInMemory memory;
    VerilatedVcdC trace{&memory};
    Word untraced_time = 0;
#endif

    void eval() {
        const Word step = steps.load(std::memory_order_relaxed);
        steps.store(step + 1, std::memory_order_relaxed);
        top.eval();
        steps.store(step + 2, std::memory_order_relaxed);
    }

    // Whatever happens at one instant is recorded once, when time moves on from it.
    void move_to(Word later) {
#if VM_TRACE
        if (is_traced && later > time && time >= untraced_time) {
            trace.dump(time);
            untraced_time = time + 1;
        }
#endif
        time = later;
        if (HAS_TRUE_FALLS) context.time(time);
    }

    void drive(unsigned levels) {
        drive_clocks(top, high = levels);
        eval();
    }

    void run_until(Word end) {
        for (eval();;) {
            Word now = end;
            for (const Clock& clock : clocks) now = std::min({now, clock.next_rise, HAS_TRUE_FALLS ? clock.next_fall : NEVER});
            move_to(now);
            if (now == end) return;
            unsigned rising = 0, falling = 0;
            for (unsigned i = 0; i < CLOCKS; i++) {
                Clock& clock = clocks[i];
                if (clock.next_fall == now) falling |= 1u << i, clock.next_fall = NEVER;
                if (clock.next_rise != now) continue;
                rising |= 1u << i;
                for (unsigned w = 0; w < WATCHES; w++) {
                    if (WATCH_CLOCK[w] != i || watched(top, w) == watches[w].value) continue;
                    watches[w].value = watched(top, w);
                    watches[w].changes.insert(watches[w].changes.end(), {clock.edge, watches[w].value});
                }
                clock = {clock.period, now + clock.period, now + (clock.period + 1) / 2, clock.edge + 1};
            }
            if (HAS_TRUE_FALLS) {
                drive((high & ~falling) | rising);
                continue;
            }
            // Falling edges do nothing, so a clock falls when another rises, and alone only if it must.
            if (high & rising) drive(0);
            drive(rising);
        }
    }
};

int main(int, char** arguments) {
#ifdef _WIN32
    _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
#endif
    FILE* answers = fdopen(dup(1), "wb");
    if (!std::freopen("dino-printed.txt", "w+b", stdout)) return 1;
    std::signal(SIGABRT, [](int) { stop("the Verilog has stopped with an error"); });
    std::thread(watch_for_endless_loops).detach();
    static Bench bench;
#if VM_TRACE
    bench.context.traceEverOn(true);
    bench.top.trace(&bench.trace, 99);
    bench.trace.open("trace");
#endif
    for (Clock& clock : bench.clocks) {
        clock = {std::strtoull(arguments[1], nullptr, 10), std::strtoull(arguments[2], nullptr, 10), NEVER, 0};
        arguments += 2;
    }
    // An asynchronous reset needs an edge, so the inputs are first seen at rest.
    bench.eval();
    const auto answer = [&](Word word) { std::fwrite(&word, sizeof word, 1, answers); };
    for (Word command[3]; std::fread(command, sizeof command, 1, stdin) == 1;) {
        if (command[0] == SET) {
            drive_input(bench.top, command[1], command[2]);
            continue;
        }
        bench.is_traced = command[2] != 0;
        bench.run_until(command[1]);
        if (bench.context.gotFinish()) stop("the Verilog has called $finish");
#if VM_TRACE
        bench.trace.flush();
#endif
        for (Watch& watch : bench.watches) {
            answer(watch.changes.size() / 2);
            for (Word word : watch.changes) answer(word);
            watch.changes.clear();
        }
        for (unsigned i = 0; i < PROBES; i++) answer(watched(bench.top, WATCHES + i));
        const std::string printed = take_printed();
        answer(printed.size());
        answer(traced.size());
        std::fwrite(printed.data(), 1, printed.size(), answers);
        std::fwrite(traced.data(), 1, traced.size(), answers);
        traced.clear();
        std::fflush(answers);
    }
    bench.top.final();
    std::_Exit(0);
}
