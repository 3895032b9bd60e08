package record

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/queuetop/queuetop/model"
)

func TestMemoryStaysWithinItsLimitByThinningOlderHistory(t *testing.T) {
	const limit = 64 << 10
	all := small(20_000)
	memory := NewMemory(limit)
	if first, _ := memory.Span(); !first.IsZero() || memory.At(second(0)) != nil {
		t.Fatal("an empty memory has a past")
	}
	for _, snapshot := range all {
		if memory.Add(snapshot); memory.current().tape.end > limit {
			t.Fatalf("%d bytes at %s", memory.current().tape.end, snapshot.At)
		}
	}
	var want []*model.Snapshot
	for snapshot := range memory.Scan(time.Time{}) {
		want = append(want, all[snapshot.At.Sub(all[0].At)/time.Second])
	}
	expectAll(t, want, memory)
	expectSeeks(t, seeded(1), want, memory)
	if !slices.Equal(want[len(want)-50:], all[len(all)-50:]) || want[0] != all[0] {
		t.Error("the newest snapshots or the very first are missing")
	}
	for i := 1; i < len(want); i++ {
		if step, age := want[i].At.Sub(want[i-1].At), all[len(all)-1].At.Sub(want[i-1].At); step > max(age/10, time.Second) {
			t.Fatalf("%s back, snapshots are %s apart", age, step)
		}
	}
}

func TestAClusterThatFillsARunByItselfIsStillRememberedByItsChanges(t *testing.T) {
	const limit = 256 << 10
	random, all, memory := seeded(1), small(100), NewMemory(limit)
	var nodes []*model.Node
	for range 3000 {
		nodes = append(nodes, &model.Node{ID: fmt.Sprint(random.Uint64())})
	}
	for _, snapshot := range all {
		snapshot.Nodes = nodes
		memory.Add(snapshot)
	}
	if whole := len(must(newEncoder(limit).encode(stored{Snapshot: *all[0]}))); whole <= memory.live.runLimit {
		t.Fatalf("a whole frame of %d bytes does not fill a run", whole)
	}
	expectAll(t, all, memory)
}

func TestMemoryCanBeReadWhileItGrows(t *testing.T) {
	all, memory := story(2, 300), NewMemory(100<<10)
	var adding sync.WaitGroup
	defer adding.Wait()
	adding.Go(func() {
		for _, snapshot := range all {
			memory.Add(snapshot)
		}
	})
	for last := (time.Time{}); !last.Equal(all[len(all)-1].At); {
		if _, last = memory.Span(); !last.IsZero() {
			got := memory.At(last.Add(-time.Minute))
			if got != nil {
				expectSame(t, all[got.At.Sub(second(0))/(2*time.Second)], got)
			}
		}
	}
}
