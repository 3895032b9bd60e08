package model

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestPredecessorsAreFoundWhereverTheListChanged(t *testing.T) {
	list := func(text string) (records []*string) {
		for name := range strings.SplitSeq(text, "") {
			records = append(records, &name)
		}
		return records
	}
	for _, c := range []struct {
		old, now string
		want     []int
	}{
		{"abc", "abc", []int{0, 1, 2}}, {"", "ab", []int{-1, -1}}, {"ab", "", []int{}},
		{"abc", "axbc", []int{0, -1, 1, 2}}, {"abcd", "acd", []int{0, 2, 3}},
		{"abcde", "adcbe", []int{0, 3, 2, 1, 4}}, {"aa", "aaa", []int{0, 1, -1}}, {"xay", "aaa", []int{1, -1, -1}},
	} {
		if got := Predecessors(list(c.old), list(c.now), func(s *string) string { return *s }); !slices.Equal(got, c.want) {
			t.Errorf("%q to %q: %v, want %v", c.old, c.now, got, c.want)
		}
	}
}

func TestUsersThatDifferInAnyFieldAreNotEqual(t *testing.T) {
	values := []any{"x", KindGroup, true, Of(), Some(1), Some(1.0)}
	for field := range reflect.TypeFor[User]().Fields() {
		var changed User
		at := slices.IndexFunc(values, func(value any) bool { return reflect.TypeOf(value) == field.Type })
		reflect.ValueOf(&changed).Elem().FieldByIndex(field.Index).Set(reflect.ValueOf(values[at]))
		if changed.Equal(&User{}) || !changed.Equal(new(changed)) {
			t.Errorf("%s is not compared", field.Name)
		}
	}
}
