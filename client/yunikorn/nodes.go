package yunikorn

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/queuetop/queuetop/client/lenient"
	"github.com/queuetop/queuetop/model"
)

// recordKey identifies a node or an application.
type recordKey struct{ partition, id string }

func (b *Backend) fetchNodes(ctx context.Context, now time.Time) error {
	var nodes []*model.Node
	err := b.eachPartition(ctx, func(partition string) error {
		return b.get(ctx, inPartition(partition, nodesRoute), func(r *reader) bool {
			return r.records(func() bool {
				node, recognised := r.node(partition)
				nodes = append(nodes, node)
				return recognised
			})
		})
	})
	if err != nil {
		return err
	}
	slices.SortStableFunc(nodes, func(a, b *model.Node) int { return model.CompareNatural(a.ID, b.ID) })
	b.store(func() {
		b.nodesAt, b.sizes = now, sizesOf(nodes)
		b.nodes = reuse(b.nodes, nodes, func(n *model.Node) recordKey { return recordKey{n.Partition, n.ID} }, deepEqual)
	})
	return nil
}

func (r *reader) node(partition string) (node *model.Node, recognised bool) {
	node = &model.Node{
		Partition: partition, State: model.StateUnknown, Usable: true,
		Total: model.Of(), Used: model.Of(), Foreign: model.Of(), Containers: model.Some(0),
	}
	for key := range r.Fields() {
		switch string(key) {
		case "nodeID":
			node.ID, recognised = r.String(), true
		case "hostName":
			node.Host = r.String()
		case "rackName":
			node.Rack = r.text()
		case "capacity":
			node.Total = r.capacity()
		case "allocated":
			node.Used = r.amount()
		case "occupied":
			node.Foreign = r.amount()
		case "isReserved":
			node.Reserved = r.Bool().Value
		case "schedulable":
			recognised = true
			switch r.Bool() {
			case model.Some(true):
				node.State = model.NodeSchedulable
			case model.Some(false):
				node.State, node.Usable = model.NodeCordoned, false
			}
		case "allocations":
			node.Tenants, node.Containers = r.tenants()
		case "reservations":
			node.Reservations = r.reservations()
		}
	}
	node.ID = cmp.Or(node.ID, node.Host)
	return node, recognised
}

// tenants adds up a node's allocations by application, and counts them.
func (r *reader) tenants() ([]model.Tenant, model.Maybe[int]) {
	if !r.isList() {
		return nil, model.Maybe[int]{}
	}
	pods := r.tenantsBuffer[:0]
	for range r.Items() {
		var pod model.Tenant
		for key := range r.Fields() {
			switch string(key) {
			case "applicationId":
				pod.App = r.text()
			case "resource":
				pod.Held = *r.sizes.Read(r.Decoder, readAmount)
			}
		}
		pods = append(pods, pod)
	}
	slices.SortFunc(pods, func(a, b model.Tenant) int { return cmp.Compare(a.App, b.App) })
	r.tenantsBuffer = pods
	tenants := pods[:0]
	for _, pod := range pods {
		if last := len(tenants) - 1; last >= 0 && tenants[last].App == pod.App {
			tenants[last].Held = tenants[last].Held.Add(pod.Held)
		} else {
			tenants = append(tenants, pod)
		}
	}
	return append([]model.Tenant(nil), tenants...), model.Some(len(pods))
}

func readAmount(d *lenient.Decoder) model.Resources { return (&reader{Decoder: d}).amount() }

// reservations lists ask keys. Up to 1.6.0 a node's or an application's ID and a bar come first.
func (r *reader) reservations() []string {
	keys := r.Names()
	for i, key := range keys {
		keys[i] = key[strings.LastIndexByte(key, '|')+1:]
	}
	slices.Sort(keys)
	return keys
}

// length counts a list's elements without reading them.
func (r *reader) length() model.Maybe[int] {
	if !r.isList() {
		return model.Maybe[int]{}
	}
	length := 0
	for range r.Items() {
		length++
	}
	return model.Some(length)
}
