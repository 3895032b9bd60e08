package record

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/queuetop/queuetop/model"
)

func second(n int) time.Time { return time.Unix(1_800_000_000+int64(n), 0) }

// secret is in every text that a filler writes.
const secret = "s3cret"

// filler sets values by reflection, so that it also reaches the fields that the model gains later.
type filler struct {
	*rand.Rand
	// full leaves nothing zero or empty.
	full bool
}

func seeded(seed uint64) filler { return filler{Rand: rand.New(rand.NewPCG(seed, 1))} }

func (f filler) number() int64 {
	return []int64{1, -1, 1 + f.Int64N(1000), f.Int64(), math.MaxInt64, math.MinInt64}[f.IntN(6)]
}

func (f filler) fill(value reflect.Value) {
	if value.SetZero(); !f.full && f.IntN(4) == 0 {
		return
	}
	switch target := value.Addr().Interface().(type) {
	case *error:
	case *time.Time:
		*target = []time.Time{second(f.IntN(99)), time.UnixMilli(f.Int64N(1 << 47)), time.Unix(0, f.number())}[f.IntN(3)]
	case *model.Resources:
		amounts := []model.Amount{{Resource: "yarn.io/gpu"}, {Resource: model.CPU, Value: f.number()}, {Resource: model.Memory, Value: f.number()}}
		if *target = model.Of(amounts[f.IntN(4):]...); f.IntN(3) == 0 {
			*target = target.AtLeast()
		}
	default:
		f.fillKind(value)
	}
}

func (f filler) fillKind(value reflect.Value) {
	switch value.Kind() {
	case reflect.String:
		value.SetString(fmt.Sprint(secret, []string{"", ".a", ":80", "\xff\x00é"}[f.IntN(4)], f.IntN(20)))
	case reflect.Bool:
		value.SetBool(true)
	case reflect.Float64:
		value.SetFloat([]float64{f.NormFloat64(), math.Inf(1), math.NaN()}[f.IntN(3)])
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		f.fill(value.Elem())
	case reflect.Slice:
		length := 1 + f.IntN(3)
		value.Set(reflect.MakeSlice(value.Type(), length, length))
		fallthrough
	case reflect.Array:
		for i := range value.Len() {
			f.fillKnown(value.Index(i))
		}
	case reflect.Struct:
		for _, field := range value.Fields() {
			f.fill(field)
		}
		if known := value.FieldByName("Known"); known.IsValid() && !known.Bool() {
			value.SetZero()
		}
	default:
		if value.CanUint() {
			value.SetUint(1)
		} else {
			value.SetInt(f.number())
		}
	}
}

// fillKnown leaves no pointer nil, as in the snapshot's lists.
func (f filler) fillKnown(value reflect.Value) {
	if value.Kind() == reflect.Pointer {
		f.fillKind(value)
	} else {
		f.fill(value)
	}
}

// edit changes a copy of a list as a cluster might, and in ways that none does.
func edit[R any](f filler, records []*R) []*R {
	records = slices.Clone(records)
	for range f.IntN(4) {
		if len(records) == 0 || f.IntN(3) == 0 {
			added := new(R)
			f.fill(reflect.ValueOf(added).Elem())
			records = slices.Insert(records, f.IntN(len(records)+1), added)
			continue
		}
		switch i, j := f.IntN(len(records)), f.IntN(len(records)); f.IntN(7) {
		case 0, 1:
			records = slices.Delete(records, i, min(i+2, len(records)))
		case 2:
			records[i], records[j] = records[j], records[i]
		case 3:
			records[i] = records[j]
		default:
			records[i] = new(*records[i])
			record := reflect.ValueOf(records[i]).Elem()
			f.fill(record.Field(f.IntN(record.NumField())))
		}
	}
	return records
}

// story is snapshots of one cluster, a little over two seconds apart.
func story(seed uint64, length int) []*model.Snapshot {
	f := seeded(seed)
	snapshots := make([]*model.Snapshot, length)
	var s model.Snapshot
	for i := range snapshots {
		s.At = second(2 * i).Add(time.Duration(f.IntN(1e9)))
		if f.IntN(9) == 0 {
			f.fill(reflect.ValueOf(&s.Info).Elem())
		}
		s.Info.Name, s.Info.Address, s.Info.Scheduler = "prod", "http://rm1:8088", model.Capacity
		f.fill(reflect.ValueOf(&s.Feeds[f.IntN(len(s.Feeds))]).Elem())
		s.Partitions, s.Queues, s.Users = edit(f, s.Partitions), edit(f, s.Queues), edit(f, s.Users)
		s.Apps, s.Ended, s.Nodes = edit(f, s.Apps), edit(f, s.Ended), edit(f, s.Nodes)
		snapshots[i] = new(s)
	}
	return snapshots
}

// walk visits each plain value of two like values, with the struct and field that hold it. Lists of
// different lengths, and pointers of which one is nil, are visited themselves.
func walk(a, b reflect.Value, owner reflect.Type, field reflect.StructField, visit func(a, b reflect.Value, owner reflect.Type, field reflect.StructField)) {
	switch kind := a.Kind(); {
	case a.Type() == reflect.TypeFor[time.Time](), a.Type() == reflect.TypeFor[model.Resources]():
		visit(a, b, owner, field)
	case kind == reflect.Pointer && !a.IsNil() && !b.IsNil():
		walk(a.Elem(), b.Elem(), owner, field, visit)
	case (kind == reflect.Slice || kind == reflect.Array) && a.Len() == b.Len():
		for i := range a.Len() {
			walk(a.Index(i), b.Index(i), owner, field, visit)
		}
	case kind == reflect.Struct:
		_, isMaybe := a.Type().FieldByName("Known")
		for i := range a.NumField() {
			if !isMaybe {
				owner, field = a.Type(), a.Type().Field(i)
			}
			walk(a.Field(i), b.Field(i), owner, field, visit)
		}
	default:
		visit(a, b, owner, field)
	}
}

func alike(a, b reflect.Value) bool {
	switch value := a.Interface().(type) {
	case time.Time:
		return value.Equal(b.Interface().(time.Time))
	case model.Resources:
		return value.Equal(b.Interface().(model.Resources))
	case float64:
		return math.Float64bits(value) == math.Float64bits(b.Float())
	}
	return a.Kind() != reflect.Slice && a.Equal(b)
}

func expectSame(t *testing.T, want, got *model.Snapshot) {
	t.Helper()
	walk(reflect.ValueOf(want), reflect.ValueOf(got), reflect.TypeOf(want), reflect.StructField{}, func(a, b reflect.Value, owner reflect.Type, field reflect.StructField) {
		if !alike(a, b) {
			t.Fatalf("%s.%s is %v, want %v", owner, field.Name, b, a)
		}
	})
}

func expectAll(t *testing.T, want []*model.Snapshot, past model.Past) {
	t.Helper()
	got := slices.Collect(past.Scan(time.Time{}))
	if len(got) != len(want) {
		t.Fatalf("%d snapshots, want %d", len(got), len(want))
	}
	for i := range want {
		expectSame(t, want[i], got[i])
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func newPath(t *testing.T) string { return filepath.Join(t.TempDir(), "night.qtr") }

func appendAll(path string, redact bool, snapshots ...*model.Snapshot) string {
	recorder := must(Append(path, redact))
	for _, snapshot := range snapshots {
		check(recorder.Add(snapshot))
	}
	check(recorder.Close())
	return path
}

func opened(t *testing.T, path string) *Recording {
	recording := must(Open(path))
	t.Cleanup(recording.Close)
	return recording
}

// encodeAll makes a file's bytes with runs of the given length, and says where each frame ends.
func encodeAll(snapshots []*model.Snapshot, run int) (data []byte, ends []int) {
	data = []byte(firstLine)
	e := newEncoder(maxBody)
	for i, snapshot := range snapshots {
		if i%run == 0 {
			e.restart()
		}
		data = append(data, must(e.encode(stored{Snapshot: *snapshot}))...)
		ends = append(ends, len(data))
	}
	return data, ends
}

func written(t *testing.T, data []byte) string {
	path := newPath(t)
	check(os.WriteFile(path, data, 0o600))
	return path
}
