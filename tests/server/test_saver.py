"""The order in which the saver commits and answers, on a real store."""

import asyncio
import threading

from spitsplit.server.clock import now
from spitsplit.server.saver import Saver
from spitsplit.store.database import open_store
from tests.support.stored import Sitting


class Room:
    def __init__(self, write):
        self.write, self.told = write, asyncio.Event()
        self.judged = []

    def judge(self, time):
        self.judged.append(time)

    def take_write(self, time):
        write, self.write = self.write, None
        return write

    def saved(self, write, time):
        self.told.set()


async def test_moves_are_answered_while_another_tables_new_match_is_being_saved(tmp_path):
    with open_store(tmp_path, None) as store:
        playing, starting = Sitting(store), Sitting(store)
        store.commit([playing.deal()])
        commit, go_on = store.commit, threading.Event()

        def slow_to_deal(writes):
            if any(write.new_match for write in writes):
                go_on.wait(30)
            return commit(writes)

        store.commit = slow_to_deal
        saver, rooms = Saver(store, print), [Room(starting.deal()), Room(playing.move())]
        saver.start()
        for room in rooms:
            saver.mark(room)
        await asyncio.wait_for(rooms[1].told.wait(), 20)
        assert not rooms[0].told.is_set()
        go_on.set()
        assert await saver.close(20)
        assert rooms[0].told.is_set()
        assert [store.claim(t.id).lines for t in (playing, starting)] == [
            playing.lines,
            starting.lines,
        ]


async def test_each_booking_is_kept_once_and_never_early(tmp_path):
    with open_store(tmp_path, None) as store:
        saver, began = Saver(store, print), now()
        saver.start()
        saver.mark_at(distant := Room(None), began + 3_600_000)
        booked = {Room(Sitting(store).deal()): began + wait for wait in (300, 40, 40, 150, -5)}
        for room, due in booked.items():
            saver.mark_at(room, due)
        for room, due in booked.items():
            await asyncio.wait_for(room.told.wait(), 20)
            assert len(room.judged) == 1
            assert room.judged[0] >= due
        assert await saver.close(20)
        assert not distant.judged
