package vulkan

import (
	"fmt"
	"time"
	"unsafe"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/gpu/vulkan/vk"
)

// timestamps are one list's queries.
type timestamps struct {
	pool  vk.QueryPool // 0 if the queue cannot tell the time
	count int
	ticks [gpu.MaxTimestamps]uint64
}

func (c *commands) createTimestamps() error {
	if c.dev.adapter.timestampBits == 0 {
		return nil
	}
	return create("vkCreateQueryPool", c.vk.CreateQueryPool, &vk.QueryPoolCreateInfo{
		SType: vk.StructureTypeQueryPoolCreateInfo, QueryType: vk.QueryTypeTimestamp, QueryCount: gpu.MaxTimestamps,
	}, &c.timestamps.pool)
}

func (c *commands) Timestamp() {
	t := &c.timestamps
	if !c.at(betweenPasses, "Timestamp") {
		return
	}
	if t.count == gpu.MaxTimestamps {
		c.fail("Timestamp", fmt.Errorf("a list holds only %d", gpu.MaxTimestamps))
		return
	}
	if t.pool != 0 {
		if t.count == 0 {
			c.vk.CmdResetQueryPool(c.cmd, t.pool, 0, gpu.MaxTimestamps)
		}
		c.vk.CmdWriteTimestamp2(c.cmd, vk.PipelineStage2AllCommands, t.pool, uint32(t.count))
	}
	t.count++
}

func (c *commands) Timestamps(dst []time.Duration) []time.Duration {
	t, a := &c.timestamps, c.dev.adapter
	if t.pool == 0 || t.count == 0 || c.fence == 0 {
		return dst
	}
	if passed, _ := c.dev.queue.passed(c.fence); !passed {
		return dst
	}
	if c.vk.GetQueryPoolResults(t.pool, 0, uint32(t.count), unsafe.Sizeof(t.ticks), unsafe.Pointer(&t.ticks), 8,
		vk.QueryResult64) != vk.Success {
		return dst
	}
	for _, tick := range t.ticks[:t.count] {
		elapsed := (tick - t.ticks[0]) & (1<<a.timestampBits - 1) // the counter may have wrapped
		dst = append(dst, time.Duration(float64(elapsed)*float64(a.limits.TimestampPeriod)))
	}
	return dst
}
