package library

import (
	"strconv"
	"testing"
)

func TestMemoryDropsTheLeastRecentlyUsed(t *testing.T) {
	m := newMemory()
	for i := range MaxMemoryOnly + 1 {
		m.put(strconv.Itoa(i), nil, held{})
		m.use("0", nil)
	}
	_, used := m.peek("0", nil)
	if _, idle := m.peek("1", nil); !used || idle || m.cache.Len() != MaxMemoryOnly {
		t.Errorf("holds %d; the used one: %v; the idle one: %v", m.cache.Len(), used, idle)
	}
}

func TestALateNoticeSparesWhatWasTaughtSince(t *testing.T) {
	m := newMemory()
	m.put("old", nil, held{host: "shop.test"})
	m.put("new", nil, held{host: "shop.test"})
	m.forget("shop.test", "old")
	if keys := m.cache.Keys(); len(keys) != 1 || keys[0].id != "new" {
		t.Errorf("holds %v", keys)
	}
}
