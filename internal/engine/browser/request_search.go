package browser

import "rote/internal/engine/observed"

// SinceLoad returns what the page has done since its present document loaded, which NavigatedAt tells. It spares copying a long run's whole log.
func (m *Monitor) SinceLoad() observed.Activity {
	m.tabs.mu.Lock()
	loadedAt := m.loaded[m.tabs.current.frame]
	m.tabs.mu.Unlock()
	return m.Since(max(loadedAt-1, 0), nil)
}

// RequestsTo returns those of the run's requests that went to an address, whatever their query. Like Since, it leaves out a write that is not decided.
func (m *Monitor) RequestsTo(address string) (requests []observed.Request) {
	m.tabs.mu.Lock()
	defer m.tabs.mu.Unlock()
	address = observed.WithoutQuery(address)
	for _, request := range m.requests {
		if request.isReported() && observed.WithoutQuery(request.URL) == address {
			requests = append(requests, request.seen())
		}
	}
	return requests
}
