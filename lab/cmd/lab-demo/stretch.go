package main

import (
	"reflect"
	"time"

	"github.com/queuetop/queuetop/model"
)

// factor makes each second of the run a minute of the demo.
const factor = 60

// clock maps real times onto the demo's, evenly.
type clock struct{ real, shown time.Time }

// nightFrom starts the demo at 01:30 UTC.
func nightFrom(begin time.Time) clock {
	return clock{real: begin.Round(0), shown: begin.Truncate(24 * time.Hour).Add(90 * time.Minute)}
}

// stretch copies a snapshot with its times mapped, and notes how long the next one took to come.
func (c clock) stretch(snapshot *model.Snapshot, interval time.Duration) *model.Snapshot {
	c.rewrite(reflect.ValueOf(&snapshot).Elem())
	for feed := range snapshot.Feeds {
		snapshot.Feeds[feed].Interval = interval * factor
	}
	return snapshot
}

// rewrite copies whatever it passes through, because snapshots share their records.
func (c clock) rewrite(value reflect.Value) {
	if !value.CanSet() || value.IsZero() {
		return
	}
	if at, isTime := value.Addr().Interface().(*time.Time); isTime {
		*at = c.shown.Add(at.Sub(c.real) * factor).Truncate(time.Second)
		return
	}
	switch value.Kind() {
	case reflect.Pointer:
		copied := reflect.New(value.Type().Elem())
		copied.Elem().Set(value.Elem())
		value.Set(copied)
		c.rewrite(copied.Elem())
	case reflect.Slice:
		value.Set(reflect.AppendSlice(reflect.Zero(value.Type()), value))
		fallthrough
	case reflect.Array:
		for i := range value.Len() {
			c.rewrite(value.Index(i))
		}
	case reflect.Struct:
		for _, field := range value.Fields() {
			c.rewrite(field)
		}
	}
}
