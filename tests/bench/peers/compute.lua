-- Plain computation. For each line that it reads, `lua5.4 compute.lua loops|calls|sort` prints the
-- nanoseconds of CPU time for one run. Every number fits 32 bits, so that the rule language can do
-- the same work.

local function loops()
  local sum = 0
  for i = 1, 300 do
    for j = 1, 300 do sum = (sum + i * j) % 65521 end
  end
  return sum
end

local function fibonacci(n)
  if n < 2 then return n end
  return fibonacci(n - 1) + fibonacci(n - 2)
end

-- An insertion sort, because `table.sort` would measure C.
local function sort()
  local list = {}
  for i = 1, 200 do list[i] = i * 73 % 200 end
  for i = 2, 200 do
    local item, j = list[i], i - 1
    while j > 0 and list[j] > item do
      list[j + 1] = list[j]
      j = j - 1
    end
    list[j + 1] = item
  end
  local sum = 0
  for i = 1, 200 do sum = sum + i * list[i] end
  return sum
end

local jobs = {
  loops = { run = loops, result = (300 * 301 // 2) * (300 * 301 // 2) % 65521 },
  calls = { run = function() return fibonacci(20) end, result = 6765 },
  sort = { run = sort, result = 199 * 200 * 201 // 3 },
}
local job = assert(jobs[arg[1]], "say loops, calls or sort")
local runs = 30
for _ in io.lines() do
  local start = os.clock()
  for _ = 1, runs do assert(job.run() == job.result) end
  print((os.clock() - start) / runs * 1e9)
  io.flush()
end
