-- Concentration with 52 cards and random picks. For each line that it reads, it plays some games and
-- prints the nanoseconds of CPU time for one decision.

local random = math.random

local function shuffle(list)
  for i = #list, 2, -1 do
    local j = random(i)
    list[i], list[j] = list[j], list[i]
  end
end

-- As fast as Lua goes: one loop over the face-down ranks, with no rules to speak of.
local function loop()
  local down, left, decisions, pairs_won, turn = {}, 52, 0, { 0, 0 }, 1
  for i = 1, left do down[i] = (i - 1) // 4 end
  shuffle(down)
  while left > 0 do
    local a, b = random(left), random(left - 1)
    if b >= a then b = b + 1 end
    decisions = decisions + 2
    if down[a] == down[b] then
      if a < b then a, b = b, a end
      down[a] = down[left]
      down[b] = down[left - 1]
      left = left - 2
      pairs_won[turn] = pairs_won[turn] + 1
    else
      turn = 3 - turn
    end
  end
  return decisions, pairs_won[1] + pairs_won[2]
end

math.randomseed(1)
for _ in io.lines() do
  local start, total = os.clock(), 0
  for _ = 1, 500 do
    local decisions, pairs_won = loop()
    assert(pairs_won == 26)
    total = total + decisions
  end
  print((os.clock() - start) / total * 1e9)
  io.flush()
end
