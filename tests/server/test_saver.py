"""The order in which the saver commits and answers, on a real store."""

import asyncio
import threading

from spitsplit.server.saver import Saver
from spitsplit.store.database import open_store
from tests.support.stored import Sitting


class Room:
    def __init__(self, write):
        self.write, self.told = write, asyncio.Event()

    def judge(self, time):
        pass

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
