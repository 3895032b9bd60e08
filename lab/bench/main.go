//go:build linux

// Command bench measures queuetop beside its peers, and prints each figure with its target.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/queuetop/queuetop/tui/termtest"
)

type section struct {
	name string
	run  func(*bench, *scope)
}

func main() {
	// The strain needs the machine to itself. The shapes come late, as they replace the usual cluster in the ResourceManager.
	sections := []section{
		{"strain", (*bench).strain}, {"launch", (*bench).launch}, {"csv", (*bench).csv}, {"keys", (*bench).keys},
		{"watch", (*bench).watch}, {"tenfold", (*bench).tenfold}, {"shapes", (*bench).shapes}, {"recordings", (*bench).recordings},
	}
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	chosen := flag.String("sections", strings.Join(names, ","), "the sections to run")
	span := flag.Duration("span", 5*time.Minute, "how long each monitor runs in the watch and strain sections")
	keep := flag.String("keep", "", "a `folder` in which captures are kept between runs, to profile or to repeat a section quickly")
	flag.Parse()
	for name := range strings.SplitSeq(*chosen, ",") {
		if !slices.Contains(names, name) {
			fmt.Fprintf(os.Stderr, "bench: there is no section %q; choose from %s\n", name, strings.Join(names, ", "))
			os.Exit(2)
		}
	}
	sections = slices.DeleteFunc(sections, func(s section) bool { return !slices.Contains(strings.Split(*chosen, ","), s.name) })
	if !run(sections, *span, *keep) {
		os.Exit(1)
	}
}

// run is false when a section broke off. A missed target is a result, and no failure.
func run(sections []section, span time.Duration, keep string) (complete bool) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	err := within(ctx, func(whole *scope) {
		b := &bench{whole: whole, span: span, captures: keep}
		if keep == "" {
			b.captures = whole.TempDir()
		}
		b.binary = must(termtest.Build(whole.TempDir()))
		fmt.Printf("%d cores, %s, terminals of %dx%d\n", runtime.NumCPU(), runtime.Version(), width, height)
		complete = true
		for _, section := range sections {
			load := strings.Fields(string(must(os.ReadFile("/proc/loadavg"))))[0]
			fmt.Printf("\n== %s (at %s, load %s)\n", section.name, time.Now().Format(time.TimeOnly), load)
			if err := within(ctx, func(s *scope) { section.run(b, s) }); err != nil {
				fmt.Printf("BROKE OFF: %v\n", err)
				complete = false
			}
		}
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
	}
	return complete && err == nil
}
